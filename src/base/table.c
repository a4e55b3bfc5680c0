#include "base/table.h"

#include "base/embedded.h"

Table table_load(Arena *arena, const char *embedded_path)
{
    Table table = {0};
    bool header_seen = false;
    char *rest = str_copy(arena, embedded_file(embedded_path));
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (!*line || *line == '#')
            continue;
        Row row;
        for (size_t i = 0; i < TABLE_MOST_COLUMNS; i++) {
            const char *cell = strsep(&line, "\t");
            row.cells[i] = !cell || equal(cell, "-") ? "" : cell;
        }
        if (header_seen)
            vec_push(arena, table, row);
        header_seen = true;
    }
    return table;
}
