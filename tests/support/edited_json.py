"""Every way to edit one field of some stored JSON wrongly."""

WRONG_VALUES = (None, "x", "", -1, 0, 1.5, 2**40, 2**80, float("nan"), [], [[1]], {})


def places(value):
    """Each field within some JSON, as its holder and its key. Of a long list, only the ends."""
    if isinstance(value, list):
        keys = range(len(value)) if len(value) < 4 else (0, len(value) - 1)
    else:
        keys = list(value) if isinstance(value, dict) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def edits(record, wrong_values=WRONG_VALUES):
    """Changes the record in place in each way in turn."""
    for holder, key in list(places(record)):
        whole = holder.copy()
        for holder[key] in wrong_values:
            yield
        del holder[key]
        yield
        holder.clear()
        holder.extend(whole) if isinstance(holder, list) else holder.update(whole)
