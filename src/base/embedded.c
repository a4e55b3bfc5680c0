#include "base/embedded.h"

Str embedded_file(const char *path)
{
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->path; file++)
        if (equal(file->path, path))
            return (Str){(const char *)file->data, file->length};
    abort(); /* the paths are constants of the program */
}
