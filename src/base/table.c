#include "base/table.h"

#include "base/compiled_in.h"

static Row split_row(char *line)
{
    Row row;
    for (size_t i = 0; i < TABLE_MOST_COLUMNS; i++) {
        char *cell = line, *tab = line ? strchr(line, '\t') : NULL;
        if (tab)
            *tab = '\0';
        line = tab ? tab + 1 : NULL;
        row.cells[i] = !cell || equal(cell, "-") ? "" : cell;
    }
    return row;
}

Table table_load_rows_with(Arena *arena, const char *path, const char *text)
{
    Table table = {0};
    Str rest = compiled_in_file(path), line;
    while (str_next_line(&rest, &line) && str_starts_with(line, "#"))
        continue;
    for (const char *at; rest.length && (at = strstr(rest.data, text));) {
        while (at > rest.data && at[-1] != '\n')
            at--;
        rest = str_slice(rest, (size_t)(at - rest.data), rest.length);
        if (str_next_line(&rest, &line) && line.length && *line.data != '#')
            vec_push(arena, table, split_row(str_copy(arena, line)));
    }
    return table;
}

Table table_load(Arena *arena, const char *path)
{
    return table_load_rows_with(arena, path, "");
}
