/* The tab-separated tables of schemas/. Comments and the header are dropped, and `-` reads as "". */
#pragma once

#include "base/str.h"

enum { TABLE_MOST_COLUMNS = 12 };

typedef struct {
    const char *cells[TABLE_MOST_COLUMNS];
} Row;

typedef Vec(Row) Table;

Table table_load(Arena *arena, const char *path);
/* Only the rows that hold `text` somewhere. */
Table table_load_rows_with(Arena *arena, const char *path, const char *text);
