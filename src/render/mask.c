#include "render/mask.h"

#include "kube/names.h"
#include "kube/secrets.h"

void mask_comment(char *copy, Range comment)
{
    memset(copy + comment.start + 1, CREDENTIAL_MASK, comment.end - comment.start - 1);
}

/* Without the quotes, or the header of a block. */
static Range content_of(char *copy, Node scalar)
{
    Range range = scalar.range;
    if (scalar.style == STYLE_QUOTED)
        return (Range){range.start + 1, range.end - 1};
    if (scalar.style != STYLE_BLOCK)
        return range;
    uint32_t header_end = range.start + (uint32_t)strcspn(copy + range.start, "\r\n");
    const char *comment = memchr(copy + range.start, '#', header_end - range.start);
    if (comment)
        mask_comment(copy, (Range){(uint32_t)(comment - copy), header_end});
    return (Range){header_end, range.end};
}

/* Writes `opening` and then `filler`, around the indentation and the characters of `kept`. */
static void overwrite(char *copy, Node scalar, const char *opening, char filler, const char *kept)
{
    Range range = content_of(copy, scalar);
    bool is_indentation = false;
    for (char *at = copy + range.start; at < copy + range.end; at++) {
        is_indentation = *at == '\n' || *at == '\r' || (is_indentation && *at == ' ');
        if (!is_indentation && !strchr(kept, *at))
            *at = (char)(*opening ? *opening++ : filler);
    }
}

static void mask_with_opening(char *copy, Node scalar, const char *opening)
{
    if (scalar.kind == NODE_STRING)
        overwrite(copy, scalar, opening, CREDENTIAL_MASK, "");
    else
        overwrite(copy, scalar, "", '1', scalar.kind == NODE_FLOAT ? ".eE+-" : "");
}

void mask_value(char *copy, Node scalar)
{
    mask_with_opening(copy, scalar, "");
}

void mask_argument(char *copy, Node scalar)
{
    char flag[128] = {0};
    size_t length = 0;
    while (length + 2 < sizeof flag && scalar.text[length] &&
           (is_alnum(scalar.text[length]) || strchr("-_.", scalar.text[length])))
        length++;
    if (*scalar.text == '-' && scalar.text[length] == '=')
        memcpy(flag, scalar.text, length + 1);
    mask_with_opening(copy, scalar, flag);
}

void mask_secret_entry(char *copy, Node scalar, bool is_base64, bool is_other_pem)
{
    static const char pem[] = "-----BEGIN X", pem_in_base64[] = "LS0tLS1CRUdJTiBY";
    if (is_base64 && scalar.kind == NODE_STRING)
        overwrite(copy, scalar, is_other_pem ? pem_in_base64 : "", 'x', "=");
    else
        mask_with_opening(copy, scalar, is_variable(scalar.text) ? "$X" : is_other_pem ? pem : "");
}
