/* The benchmark's yardstick: takes every libyaml event of the named files, and keeps none. */
#include <stdbool.h>
#include <stdio.h>
#include <yaml.h>

static bool scan(FILE *file, size_t *events)
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return false;
    yaml_parser_set_input_file(&parser, file);
    bool ended = false;
    for (yaml_event_t event; !ended && yaml_parser_parse(&parser, &event); ++*events) {
        ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return ended;
}

int main(int count, char **paths)
{
    size_t events = 0;
    int status = 0;
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        if (!file || !scan(file, &events)) {
            fprintf(stderr, "%s: not read to its end\n", paths[i]);
            status = 1;
        }
        if (file)
            fclose(file);
    }
    printf("%zu events\n", events);
    return status;
}
