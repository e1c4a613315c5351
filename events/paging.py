from django.core.paginator import Paginator
from django.http import HttpRequest
from django_tables2 import RequestConfig, Table


def sort_and_page(request: HttpRequest, table: Table, rows_a_page: int) -> None:
    """As the address asks. Left to django-tables2, it could ask for any size of page too, even −1."""
    RequestConfig(request, paginate=False).configure(table)
    table.paginator = Paginator(table.rows, rows_a_page)
    table.page = table.paginator.get_page(request.GET.get(table.prefixed_page_field))
