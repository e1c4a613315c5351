import io

from openpyxl import Workbook


def workbook(*rows, **more_sheets):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for title, more_rows in more_sheets.items():
        sheet = book.create_sheet(title)
        for row in more_rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
