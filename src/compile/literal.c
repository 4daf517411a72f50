#include "compile/literal.h"

const char *literal_text(Arena *arena, Str text)
{
    Buf out = {arena};
    buf_byte(&out, '"');
    for (size_t i = 0; i < text.len; i++) {
        unsigned char c = (unsigned char)text.ptr[i];
        if (c < ' ' || c > '~' || c == '"' || c == '\\' || c == '?')
            buf_format(&out, "\\%03o", c);
        else
            buf_byte(&out, (char)c);
    }
    buf_byte(&out, '"');
    return buf_str(&out).ptr;
}

const char *literal_str(Arena *arena, Str text)
{
    return text.len ? str_format(arena, "{%s,%zu}", literal_text(arena, text), text.len).ptr
                    : "{0}";
}

const char *literal_array(Literals *literals, const char *type, Buf *items)
{
    Arena *arena = literals->out.arena;
    if (!items->len)
        return "0";
    Str key = str_concat(arena, str_of(type), buf_str(items));
    if (!table_get(literals->written, key)) {
        Str name = str_format(arena, "part%zu", literals->count++);
        buf_format(&literals->out, "static const %s %s[] = {%s};\n", type, name.ptr, items->ptr);
        literals->written = table_set(arena, literals->written, key, value_text(arena, name));
    }
    return alt_of(table_get(literals->written, key)).text.ptr;
}

const char *literal_vec(Literals *literals, const char *type, Buf *items, size_t count)
{
    const char *array = literal_array(literals, type, items);
    return str_format(literals->out.arena, "{(%s *)%s,%zu}", type, array, count).ptr;
}
