/* What a module imports, defines and calls, going by its lines alone: far quicker than parsing. */
#include "lang/python/interpret.h"

typedef struct {
    Machine *m;
    Skimmed *module;
    Str rest;
    size_t indent;         /* of the statement */
    struct Word *function; /* the outermost one that we are in, or NULL */
    Str class;
    size_t function_indent, class_indent;
} Outline;

/* Just past the string that starts at `at`. */
static size_t end_of_string(Str text, size_t at)
{
    char quote = text.ptr[at];
    size_t width = str_at(text, at + 1) == quote && str_at(text, at + 2) == quote ? 3 : 1;
    for (at += width; at < text.len && (width == 3 || text.ptr[at] != '\n');
         at += 1 + (text.ptr[at] == '\\'))
        if (text.ptr[at] == quote &&
            (width == 1 || (str_at(text, at + 1) == quote && str_at(text, at + 2) == quote)))
            return at + width;
    return at;
}

/* Copies the next statement or heading, without comments. Returns the character that ended it. */
static char read_statement(Outline *outline, Buf *statement)
{
    Str text = outline->rest;
    size_t depth = 0, copied = 0, at = 0;
    statement->len = 0;
    while (at < text.len && (depth || (text.ptr[at] != '\n' && text.ptr[at] != '\r' &&
                                       text.ptr[at] != ';' && text.ptr[at] != ':'))) {
        char c = text.ptr[at];
        if (c == '#') {
            buf_add(statement, str_slice(text, copied, at));
            while (at < text.len && text.ptr[at] != '\n' && text.ptr[at] != '\r')
                at++;
            copied = at;
        } else if (c == '"' || c == '\'') {
            /* A short string may be code for `exec`, but a long one is nearly always prose. */
            size_t end = end_of_string(text, at);
            if (str_at(text, at + 1) == c && end > at + 2) {
                buf_add(statement, str_slice(text, copied, at));
                copied = end;
            }
            at = end;
        } else {
            depth +=
                (c == '(' || c == '[' || c == '{') - (depth && (c == ')' || c == ']' || c == '}'));
            at += c != '\\' ? 1 : str_at(text, at + 1) == '\r' ? 3 : 2;
        }
    }
    buf_add(statement, str_slice(text, copied, at));
    outline->rest = str_skip(text, at + 1);
    return str_at(text, at);
}

/* The next name, which may have dots in it. */
static Str take_name(Str *text)
{
    size_t start = 0, end;
    while (start < text->len && !is_word(text->ptr[start]) && text->ptr[start] != '.')
        start++;
    for (end = start;
         is_word(str_at(*text, end)) || str_at(*text, end) == '.' || str_at(*text, end) & 0x80;)
        end++;
    Str name = str_slice(*text, start, end);
    *text = str_skip(*text, end);
    return name;
}

static void note_import(Outline *outline, Str name)
{
    for (size_t end = 1; end <= name.len; end++)
        if (end == name.len || name.ptr[end] == '.')
            PUSH(outline->m->arena, &outline->module->imports,
                 (SkimmedImport){str_slice(name, 0, end), !outline->function});
}

static void read_imports(Outline *outline, Str from, Str names)
{
    Machine *m = outline->m;
    Skimmed *module = outline->module;
    note_import(outline, from);
    for (Str name, whole = {0}; (name = take_name(&names)).len;) {
        if (str_is(name, "as")) {
            ev_skim_alias(m, module, take_name(&names), whole);
        } else if (!from.len) {
            note_import(outline, whole = str_copy(m->arena, name));
        } else {
            whole = ev_qualify(m, from, name);
            PUSH(m->arena, &module->imports, (SkimmedImport){whole, !outline->function});
            ev_skim_alias(m, module, name, whole);
        }
    }
}

static void read_code(Outline *outline, Str statement)
{
    Machine *m = outline->m;
    outline->function = outline->indent > outline->function_indent ? outline->function : NULL;
    if (outline->indent <= outline->class_indent)
        outline->class.len = 0;
    struct Word *owner = outline->function ? outline->function : outline->module->body;
    Str rest = statement, first = is_alpha(statement.ptr[0]) ? take_name(&rest) : (Str){0};
    first = str_is(first, "async") ? take_name(&rest) : first;
    if (str_is(first, "import")) {
        read_imports(outline, (Str){0}, rest);
    } else if (str_is(first, "from")) {
        Str from = py_absolute_name(m, str_copy(m->arena, take_name(&rest)), outline->module->name,
                                    outline->module->path);
        take_name(&rest);
        read_imports(outline, from, rest);
    } else if (str_is(first, "class") && !outline->function && !outline->class.len) {
        outline->class = str_copy(m->arena, take_name(&rest));
        outline->class_indent = outline->indent;
        ev_skim_definition(m, outline->module, outline->class, (Str){0});
    } else if (str_is(first, "def") && !outline->function) {
        outline->function =
            ev_skim_definition(m, outline->module, take_name(&rest), outline->class);
        outline->function_indent = outline->indent;
        ev_skim_code(m, outline->module, owner, rest);
    } else if (!outline->function && (str_is(statement, "if __name__ == \"__main__\"") ||
                                      str_is(statement, "if __name__ == '__main__'"))) {
        outline->function = ev_skim_definition(m, outline->module, STR("__main__"), (Str){0});
        outline->function_indent = outline->indent;
    } else {
        ev_skim_code(m, outline->module, owner, statement);
    }
}

void py_outline(Machine *m, Skimmed *module, Str text)
{
    Outline outline = {m, module, text};
    Buf statement = {m->arena};
    for (char ended = '\n'; outline.rest.len;) {
        Str line = text_strip(outline.rest, STR(" \t"), SIDE_LEFT);
        bool starts_line = ended == '\n' || ended == '\r';
        outline.indent =
            starts_line ? outline.rest.len - line.len : outline.indent + (ended == ':');
        outline.rest = line;
        ended = read_statement(&outline, &statement);
        if (statement.len)
            read_code(&outline, (Str){statement.ptr, statement.len});
    }
}
