#include "policy/yaml/write.h"

#include "base/json.h"
#include "value/edit.h"

static bool is_plain(Str text)
{
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (!is_word(c) && !(c && strchr(i ? "./$~-+@=" : "./$~", c)))
            return false;
    }
    return text.len > 0 && !str_among(text, "~ null");
}

static bool is_printable(Str text)
{
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] < ' ' || text.ptr[i] > '~')
            return false;
    }
    return true;
}

void yaml_put_text(Buf *out, Str text)
{
    if (is_plain(text)) {
        buf_add(out, text);
    } else if (is_printable(text)) {
        text = text_replace(out->arena, text, STR("'"), STR("''"), UNLIMITED);
        buf_format(out, "'%.*s'", STR_ARG(text));
    } else {
        Buf json = {out->arena};
        json_put_string(&json, text);
        buf_add(out, buf_str(&json));
    }
}

/* The reader has bounded the depth. */
void yaml_put_node(Buf *out, const Node *node)
{
    if (node->kind == NODE_SCALAR) {
        yaml_put_text(out, node->text);
        return;
    }
    buf_byte(out, node->kind == NODE_SEQUENCE ? '[' : '{');
    for (size_t i = 0; i < node->items.count; i++) {
        buf_text(out, i ? ", " : "");
        yaml_put_node(out, node->items.items[i]);
    }
    for (size_t i = 0; i < node->pairs.count; i++) {
        buf_text(out, i ? ", " : "");
        yaml_put_node(out, node->pairs.items[i].key);
        buf_text(out, ": ");
        yaml_put_node(out, node->pairs.items[i].value);
    }
    buf_byte(out, node->kind == NODE_SEQUENCE ? ']' : '}');
}

Str pattern_quote(Arena *arena, Str text)
{
    Buf quoted = {arena};
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c && strchr(i ? "*?[\\" : "*?[\\$!", c))
            buf_byte(&quoted, '\\');
        buf_byte(&quoted, c);
    }
    return buf_str(&quoted);
}
