#include "syntax/cmd/cmd.h"

typedef struct {
    Arena *arena;
    Budget *budget;
    Str text;
    size_t at;
    unsigned brackets;
    bool has_errors;
} CmdParser;

static CmdNode *chain(CmdParser *p);

Str cmd_take_word(Str *rest, bool is_list)
{
    size_t start = 0, end = 0;
    for (bool quoted = false; end < rest->len; end++) {
        char c = rest->ptr[end];
        quoted ^= c == '"';
        if (quoted || !(is_space(c) || (is_list && (c == ',' || c == ';' || c == '='))))
            continue;
        if (end > start)
            break;
        start++;
    }
    Str word = str_slice(*rest, start, end);
    *rest = str_skip(*rest, end);
    return word;
}

Str cmd_unquoted(Arena *arena, Str word)
{
    Buf plain = {arena};
    while (word.len)
        buf_add(&plain, str_cut(&word, '"'));
    return buf_str(&plain);
}

static char peek(const CmdParser *p)
{
    return p->at < p->text.len ? p->text.ptr[p->at] : '\n';
}

static bool take(CmdParser *p, const char *symbol)
{
    bool is_there = str_starts(str_skip(p->text, p->at), str_of(symbol));
    p->at += is_there ? strlen(symbol) : 0;
    return is_there;
}

static void skip_any(CmdParser *p, const char *set)
{
    while (p->at < p->text.len && strchr(set, peek(p)))
        p->at++;
}

static bool take_keyword(CmdParser *p, const char *keyword)
{
    skip_any(p, " \t");
    size_t end = p->at + strlen(keyword);
    bool is_there = str_equal_nocase(str_slice(p->text, p->at, end), str_of(keyword)) &&
                    strchr(" \t\r\n(/,;", str_at(p->text, end));
    p->at = is_there ? end : p->at;
    return is_there;
}

static CmdNode *new_node(CmdParser *p, CmdKind kind)
{
    CmdNode *node = NEW(p->arena, CmdNode);
    node->kind = kind;
    node->span = (Span){(uint32_t)p->at, (uint32_t)p->at};
    return node;
}

static void add_error(CmdParser *p, CmdNode *list, const char *cause)
{
    CmdNode *error = new_node(p, CMD_ERROR);
    error->span.start = list->span.start;
    error->text = str_of(cause);
    PUSH(p->arena, &list->kids, error);
    p->has_errors = true;
}

/* Adds text up to one of `stops` that is neither quoted nor escaped, or the line's end. */
static void read_until(CmdParser *p, Buf *text, const char *stops)
{
    for (bool quoted = false; peek(p) != '\n';) {
        char c = peek(p);
        if (!quoted && c && (strchr(stops, c) || (c == ')' && p->brackets)))
            return;
        p->at++;
        quoted ^= c == '"';
        if (c == '^' && !quoted) {
            (void)(take(p, "\r\n") || take(p, "\n"));
            if (p->at < p->text.len)
                buf_byte(text, p->text.ptr[p->at++]);
        } else if (c != '\r') {
            buf_byte(text, c);
        }
    }
}

static bool take_redirection(CmdParser *p, CmdNode *node, Buf *before)
{
    bool reads = take(p, "<");
    if (!reads && !take(p, ">"))
        return false;
    CmdRedirection redirection = {.stream = reads ? '0' : '1', .appends = take(p, ">")};
    size_t length = before->len;
    if (length && is_digit(before->ptr[length - 1]) &&
        (length == 1 || is_space(before->ptr[length - 2])))
        redirection.stream = before->ptr[--before->len];
    if (take(p, "&")) {
        skip_any(p, "0123456789");
        return true;
    }
    Buf file = {p->arena};
    skip_any(p, " \t");
    read_until(p, &file, " \t&|<>");
    redirection.file = buf_str(&file);
    PUSH(p->arena, &node->redirections, redirection);
    return true;
}

static void read_words(CmdParser *p, CmdNode *node)
{
    Buf text = {p->arena};
    do
        read_until(p, &text, "&|<>");
    while (take_redirection(p, node, &text));
    node->text = buf_str(&text);
}

static void read_lines(CmdParser *p, CmdNode *list)
{
    for (skip_any(p, " \t\r\n"); p->at < p->text.len && !(p->brackets && peek(p) == ')');
         skip_any(p, " \t\r\n"))
        PUSH(p->arena, &list->kids, chain(p));
}

static void read_group(CmdParser *p, CmdNode *node)
{
    node->kind = CMD_LIST;
    p->brackets++;
    read_lines(p, node);
    p->brackets--;
    if (!take(p, ")"))
        add_error(p, node, "this bracket is not closed");
    do
        skip_any(p, peek(p) == ' ' || is_digit(peek(p)) ? " \t\r012" : " \t\r");
    while (take_redirection(p, node, &(Buf){p->arena}));
}

static void add_operand(CmdParser *p, Buf *text)
{
    skip_any(p, " \t");
    read_until(p, text, " \t=&|<>");
    buf_byte(text, ' ');
}

static void read_if(CmdParser *p, CmdNode *node)
{
    Buf text = {p->arena};
    node->kind = CMD_IF;
    buf_text(&text, take_keyword(p, "/i") ? "/i " : "");
    buf_text(&text, take_keyword(p, "not") ? "not " : "");
    size_t start = text.len;
    add_operand(p, &text);
    Str first = str_lower(p->arena, str_trim(str_skip((Str){text.ptr, text.len}, start)));
    if (!str_among(first, "exist defined errorlevel cmdextversion")) {
        skip_any(p, " \t");
        if (take(p, "=="))
            buf_text(&text, "== ");
        else
            add_operand(p, &text);
    }
    add_operand(p, &text);
    node->text = buf_str(&text);
    do
        PUSH(p->arena, &node->kids, chain(p));
    while (node->kids.count == 1 && take_keyword(p, "else"));
}

static void read_for(CmdParser *p, CmdNode *node)
{
    Buf head = {p->arena}, set = {p->arena};
    read_until(p, &head, "(&|<>");
    bool is_open = take(p, "(");
    for (read_until(p, &set, ")"); is_open && take(p, "\n"); read_until(p, &set, ")"))
        buf_byte(&set, ' ');
    node->kind = take(p, ")") && take_keyword(p, "do") ? CMD_FOR : CMD_LIST;
    node->text = buf_str(&head);
    node->set = buf_str(&set);
    if (node->kind == CMD_LIST)
        add_error(p, node, "cmd expects `for %x in (...) do` here");
    PUSH(p->arena, &node->kids, chain(p));
}

static CmdNode *command(CmdParser *p)
{
    skip_any(p, " \t\r@,;=");
    CmdNode *node = new_node(p, CMD_SIMPLE);
    if (peek(p) == ':' || take_keyword(p, "rem")) {
        bool is_label = take(p, ":");
        Str rest = str_skip(p->text, p->at), line = str_cut(&rest, '\n');
        p->at += line.len;
        node->kind = is_label ? CMD_LABEL : CMD_LIST;
        node->text = str_lower(p->arena, cmd_take_word(&line, true));
    } else if (take(p, "(")) {
        read_group(p, node);
    } else if (take_keyword(p, "if")) {
        read_if(p, node);
    } else if (take_keyword(p, "for")) {
        read_for(p, node);
    } else {
        read_words(p, node);
    }
    size_t end = p->at;
    while (end > node->span.start && is_space(p->text.ptr[end - 1]))
        end--;
    node->span.end = (uint32_t)end;
    return node;
}

static CmdNode *chain(CmdParser *p)
{
    budget_enter(p->budget);
    CmdNode *list = new_node(p, CMD_LIST);
    for (CmdJoint joint = JOINT_ALWAYS;;) {
        CmdNode *node = command(p);
        node->joint = joint;
        PUSH(p->arena, &list->kids, node);
        budget_spend(p->budget, 1);
        if (take(p, "&&") || take(p, "||"))
            joint = JOINT_MAYBE;
        else if (take(p, "|"))
            joint = JOINT_PIPE;
        else if (take(p, "&"))
            joint = JOINT_ALWAYS;
        else
            break;
    }
    budget_leave(p->budget);
    return list->kids.count == 1 ? list->kids.items[0] : list;
}

CmdNode *cmd_parse(Arena *arena, Budget *budget, Str text, bool *has_errors)
{
    budget_spend_bytes(budget, text.len);
    CmdParser parser = {arena, budget, text};
    take(&parser, "\xEF\xBB\xBF");
    CmdNode *lines = new_node(&parser, CMD_LIST);
    read_lines(&parser, lines);
    *has_errors = parser.has_errors;
    return lines;
}
