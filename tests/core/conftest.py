import pytest

from tessellife.core.engines.bit_planes import engine as bit_planes


@pytest.fixture(params=["chosen engine", "neighbour arrays"])
def either_engine(request, monkeypatch):
    if request.param == "neighbour arrays":
        monkeypatch.setattr(bit_planes, "fits_bit_planes", lambda pattern: False)
