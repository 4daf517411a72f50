/* Names, numbers, strings, templates, arrays and objects; the last two as patterns too. */
#include "base/unicode.h"
#include "syntax/javascript/lowering.h"
#include "value/text.h"

static uint32_t take_digits(Str *rest, unsigned base, size_t most)
{
    uint32_t number = 0;
    for (; most > 0 && digit_value(str_at(*rest, 0)) < base; most--) {
        number = number * base + digit_value(rest->ptr[0]);
        *rest = str_skip(*rest, 1);
    }
    return number;
}

/* What follows `\u`. */
static uint32_t take_code_point(Str *rest)
{
    if (str_take(rest, STR("{"))) {
        uint32_t code = take_digits(rest, 16, SIZE_MAX);
        str_take(rest, STR("}"));
        return code;
    }
    uint32_t high = take_digits(rest, 16, 4);
    Str after = *rest;
    uint32_t low =
        high >> 10 == 0x36 && str_take(&after, STR("\\u")) ? take_digits(&after, 16, 4) : 0;
    if (low >> 10 != 0x37)
        return high;
    *rest = after;
    return 0x10000 + ((high & 0x3FF) << 10) + (low & 0x3FF);
}

static void add_escape(Buf *out, Str *rest)
{
    static const char letters[] = "bfnrtv", meanings[] = "\b\f\n\r\t\v";
    char first = str_at(*rest, 0);
    const char *letter = first ? strchr(letters, first) : NULL;
    if (letter) {
        buf_byte(out, meanings[letter - letters]);
        *rest = str_skip(*rest, 1);
    } else if (digit_value(first) < 8) {
        utf8_add(out, take_digits(rest, 8, first < '4' ? 3 : 2));
    } else if (str_take(rest, STR("x"))) {
        utf8_add(out, take_digits(rest, 16, 2));
    } else if (str_take(rest, STR("u"))) {
        utf8_add(out, take_code_point(rest));
    } else if (!str_take(rest, STR("\r\n")) && !str_take(rest, STR("\n")) &&
               !str_take(rest, STR("\r")) && !str_take(rest, STR("\u2028")) &&
               !str_take(rest, STR("\u2029"))) {
        buf_add(out, str_slice(*rest, 0, 1));
        *rest = str_skip(*rest, 1);
    }
}

static Str unescape(Arena *arena, Str text)
{
    if (!text_has(text, '\\') && !text_has(text, '\r'))
        return text;
    Buf out = {arena};
    while (text.len) {
        if (str_take(&text, STR("\\"))) {
            add_escape(&out, &text);
        } else if (str_take(&text, STR("\r\n")) || str_take(&text, STR("\r"))) {
            buf_byte(&out, '\n');
        } else {
            buf_byte(&out, text.ptr[0]);
            text = str_skip(text, 1);
        }
    }
    return buf_str(&out);
}

Str js_spelling(JsLowering *lowering, const JsNode *node)
{
    Str text = js_text(lowering, node);
    bool is_quoted = node && node->form->role == ROLE_STRING;
    return unescape(lowering->arena, is_quoted ? str_slice(text, 1, text.len - 1) : text);
}

Ast *js_lower_name(JsLowering *lowering, const JsNode *node)
{
    Str name = js_spelling(lowering, node);
    lowering->body->uses_arguments |= str_equal(name, STR("arguments"));
    return js_leaf(lowering, text_is_known(name) && name.len ? AST_NAME : AST_HOLE, node, name);
}

Ast *js_lower_meta(JsLowering *lowering, const JsNode *node)
{
    bool is_import = str_starts(js_text(lowering, node), STR("import"));
    return js_leaf(lowering, is_import ? AST_NAME : AST_OTHER, node, STR(JS_META));
}

Ast *js_lower_truth(JsLowering *lowering, const JsNode *node)
{
    return js_integer(lowering, node, str_is(js_text(lowering, node), "true"));
}

Ast *js_lower_number(JsLowering *lowering, const JsNode *node)
{
    Str text = js_text(lowering, node);
    char prefix = str_at(text, 0) == '0' ? to_lower(str_at(text, 1)) : '\0';
    unsigned base = prefix == 'x'                       ? 16
                    : prefix == 'b'                     ? 2
                    : prefix == 'o' || is_digit(prefix) ? 8
                                                        : 10;
    int64_t number = 0;
    for (size_t i = base == 10 || is_digit(prefix) ? 0 : 2; i < text.len; i++) {
        if (text.ptr[i] == '_' || text.ptr[i] == 'n')
            continue;
        if (digit_value(text.ptr[i]) >= base || number > INT64_C(1) << 48)
            return js_leaf(lowering, AST_REAL, node, text);
        number = number * base + digit_value(text.ptr[i]);
    }
    return js_integer(lowering, node, number);
}

Ast *js_lower_string(JsLowering *lowering, const JsNode *node)
{
    return js_leaf(lowering, AST_STRING, node, js_spelling(lowering, node));
}

Ast *js_lower_regex(JsLowering *lowering, const JsNode *node)
{
    return MAKE(lowering, JS_REGEX, node,
                js_leaf(lowering, AST_STRING, node, js_text(lowering, js_field(node, "pattern"))),
                js_leaf(lowering, AST_STRING, node, js_text(lowering, js_field(node, "flags"))));
}

/* Texts and substitutions in turn, beginning and ending with a text. */
static Asts template_parts(JsLowering *lowering, const JsNode *node, bool is_raw)
{
    Asts parts = {0};
    uint32_t start = node->span.start + 1;
    for (const JsNode *child = js_named(node->first);; child = js_named(child->next)) {
        Str text = str_slice(lowering->text, start, child ? child->span.start : node->span.end - 1);
        PUSH(lowering->arena, &parts,
             js_leaf(lowering, AST_STRING, node, is_raw ? text : unescape(lowering->arena, text)));
        if (!child)
            return parts;
        PUSH(lowering->arena, &parts, js_lower(lowering, child));
        start = child->span.end;
    }
}

Ast *js_lower_template(JsLowering *lowering, const JsNode *node)
{
    Asts parts = template_parts(lowering, node, false);
    return parts.count == 1 ? parts.items[0] : js_make(lowering, AST_FORMATTED, node, parts);
}

Ast *js_lower_tagged(JsLowering *lowering, const JsNode *call, Ast *tag, const JsNode *template)
{
    bool is_raw = tag->kind == AST_ATTRIBUTE && str_is(tag->text, "raw") &&
                  tag->kids[0]->kind == AST_NAME && str_is(tag->kids[0]->text, "String");
    Asts parts = template_parts(lowering, template, is_raw), texts = {0}, kids = {0};
    if (is_raw)
        return js_make(lowering, AST_FORMATTED, call, parts);
    for (size_t i = 0; i < parts.count; i += 2)
        PUSH(lowering->arena, &texts, parts.items[i]);
    PUSH(lowering->arena, &kids, tag);
    PUSH(lowering->arena, &kids, js_make(lowering, AST_TUPLE, template, texts));
    for (size_t i = 1; i < parts.count; i += 2)
        PUSH(lowering->arena, &kids, parts.items[i]);
    return js_make(lowering, JS_TAGGED, call, kids);
}

Ast *js_lower_array(JsLowering *lowering, const JsNode *node)
{
    Asts items = {0};
    bool is_filled = false;
    for (const JsNode *child = node->first; child; child = child->next) {
        bool is_item = child->form != &js_token_form;
        if (is_item || (!is_filled && str_is(js_text(lowering, child), ",")))
            PUSH(lowering->arena, &items, js_lower(lowering, is_item ? child : NULL));
        is_filled = is_item;
    }
    return js_make(lowering, AST_LIST, node, items);
}

Ast *js_lower_key(JsLowering *lowering, const JsNode *key)
{
    if (!key || key->form->role == ROLE_COMPUTED || key->form->lower == js_lower_number)
        return js_lower(lowering, key);
    return js_lower_string(lowering, key);
}

static Ast *lower_entry(JsLowering *lowering, const JsNode *entry)
{
    const JsNode *key = entry, *value = entry;
    if (entry->is_damaged)
        return js_lower(lowering, entry);
    if (entry->form->role == ROLE_REST) {
        Ast *source = js_lower(lowering, js_named(entry->first));
        bool is_pattern = entry->form->kind == AST_STAR;
        return MAKE(lowering, AST_DOUBLE_STAR, entry,
                    is_pattern ? source : MAKE(lowering, JS_ENTRIES, entry, source));
    }
    if (entry->form->role == ROLE_METHOD) {
        key = js_field(entry, "name");
    } else if (entry->form->lower == js_lower_default) {
        key = js_field(entry, "left");
    } else if (entry->form->role != ROLE_LEAF) {
        key = js_field(entry, "key");
        value = js_field(entry, "value");
    }
    return MAKE(lowering, AST_PAIR, entry, js_lower_key(lowering, key), js_lower(lowering, value));
}

Ast *js_lower_object(JsLowering *lowering, const JsNode *node)
{
    Asts entries = {0};
    FOR_CHILDREN (child, node)
        PUSH(lowering->arena, &entries, lower_entry(lowering, child));
    return js_make(lowering, AST_DICT, node, entries);
}
