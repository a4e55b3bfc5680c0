/* Subfolders join their parent. A file or folder that defines largely the same objects as its neighbours is an
 * alternative to them, and so a bundle of its own. */
#pragma once

#include "discovery/unit.h"

/* The last part is what is left once the alternatives are taken out. The first `named_count` manifests stay in it. */
Parts split_alternatives(Arena *arena, Manifests manifests, size_t named_count);
