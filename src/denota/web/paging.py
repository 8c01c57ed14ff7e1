"""Pages of a long list."""

from denota.web.messages import Json


def page_of(total: int, number: int, size: int) -> tuple[slice, Json]:
    """A page's rows, and its description. A number past the end gives the last page."""
    pages = max(1, -(-total // size))
    number = min(number, pages - 1)
    start, stop = number * size, min(total, (number + 1) * size)
    about = {"number": number, "pages": pages, "start": start, "stop": stop, "total": total}
    return slice(start, stop), about
