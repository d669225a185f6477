from .compiler import TABLE, table_json

TABLE.write_text(table_json(), encoding="utf-8", newline="\n")
