#include "base/compiled_in.h"

Str compiled_in_file(const char *path)
{
    for (const CompiledInFile *file = COMPILED_IN_FILES; file->path; file++)
        if (equal(file->path, path))
            return (Str){(const char *)file->data, file->length};
    abort(); /* the paths are constants of the program */
}
