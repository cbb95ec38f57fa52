"""What each way of editing does to a document's cells and rule."""
