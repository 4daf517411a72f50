/* Text and nodes as YAML on one line, which reads back as the same thing. */
#pragma once

#include "policy/yaml/document.h"

/* Quotes the text unless it is plainly safe without. */
void yaml_put_text(Buf *out, Str text);
void yaml_put_node(Buf *out, const Node *node);
/* Escapes what a policy's pattern would take for a glob, a list or an exclusion. */
Str pattern_quote(Arena *arena, Str text);
