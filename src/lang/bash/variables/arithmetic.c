/* Shell arithmetic: folded where the operands are known, and followed for its assignments and for
 * the commands that subscripts can hide. */
#include "lang/bash/variables/variables.h"
#include "value/number.h"

typedef struct {
    int64_t value;
    bool known;
} Folded;

typedef struct {
    Shell *shell;
    Site site;
    Str rest;
    Taint taint;
    unsigned hops;        /* variables whose text is being evaluated */
    unsigned conditional; /* in an operand that may be skipped */
    bool failed;
} Arithmetic;

/* The binary operators, by precedence. */
static const char *const operators[] = {
    "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %", "**"};
enum { PRECEDENCE_OR, PRECEDENCE_AND, PRECEDENCE_POWER = COUNT_OF(operators) - 1 };

static const Folded unknown = {0};

static Folded known(uint64_t bits)
{
    return (Folded){(int64_t)bits, true};
}

static Folded parse_list(Arithmetic *parser);
static Folded parse_assignment(Arithmetic *parser);
static Folded evaluate_texts(Arithmetic *parser, const Value *texts);

static bool take(Arithmetic *parser, const char *token)
{
    str_take_any(&parser->rest, " \t\n\r\v\f\"");
    return str_take(&parser->rest, str_of(token));
}

/* What overflows is unknown. */
static Folded apply(Str op, Folded left, Folded right)
{
    Folded result = unknown;
    result.known =
        left.known && right.known && number_fold(op, left.value, right.value, &result.value);
    return result;
}

static Folded parse_literal(Str text, bool has_octal)
{
    int64_t base = 10;
    size_t hash = str_find_byte(text, '#');
    if (hash != NOT_FOUND) {
        if (!str_to_int(str_slice(text, 0, hash), &base) || base > 36)
            return unknown;
        text = str_skip(text, hash + 1);
    } else if (str_take(&text, STR("0x")) || str_take(&text, STR("0X"))) {
        base = 16;
    } else if (has_octal && str_at(text, 0) == '0') {
        base = 8;
    }
    uint64_t number = 0;
    for (size_t i = 0; i < text.len; i++) {
        if (digit_value(text.ptr[i]) >= base)
            return unknown;
        number = number * (uint64_t)base + digit_value(text.ptr[i]);
    }
    return known(number);
}

/* Takes a number, a name, or a name with its subscript. */
static Str take_operand(Arithmetic *parser)
{
    take(parser, "");
    Str text = parser->rest;
    size_t end = 0;
    while (is_word(str_at(text, end)) || is_mark(str_at(text, end)) || str_at(text, end) == '#')
        end++;
    for (size_t depth = 0; end > 0 && end < text.len && (depth || text.ptr[end] == '['); end++)
        depth += text.ptr[end] == '[' ? 1 : text.ptr[end] == ']' ? SIZE_MAX : 0;
    budget_spend_bytes(parser->shell->budget, end);
    parser->rest = str_skip(text, end);
    return str_slice(text, 0, end);
}

static Folded load(Arithmetic *parser, Reference reference)
{
    if (parser->hops == LIMIT_REFERENCE_HOPS)
        return unknown;
    Arithmetic inner = *parser;
    inner.hops++;
    Folded number = evaluate_texts(&inner, reference_read(parser->shell, reference));
    parser->taint = inner.taint;
    return number;
}

static const Value *number_value(Arithmetic *parser, Folded number)
{
    Shell *shell = parser->shell;
    return value_tainted(shell->arena,
                         number.known ? shell_integer(shell, number.value)
                                      : shell_hole(shell, HOLE_NUMBER),
                         taint_derived(parser->taint));
}

static Folded save(Arithmetic *parser, Reference reference, Folded number)
{
    assignment_apply(
        parser->shell,
        &(Assignment){reference, number_value(parser, parser->conditional ? unknown : number)});
    return number;
}

/* Takes `++` or `--`. */
static int take_step(Arithmetic *parser)
{
    return take(parser, "++") ? 1 : take(parser, "--") ? -1 : 0;
}

/* `before` is the step that came before it, or 0. */
static Folded parse_operand(Arithmetic *parser, int before)
{
    Str text = take_operand(parser);
    Reference reference;
    parser->failed |= text.len == 0;
    bool is_variable = reference_parse(parser->shell, parser->site, text, &reference);
    if (!is_variable && text_is_known(text))
        return text.len ? parse_literal(text, !is_zsh(parser->shell)) : unknown;
    Folded number = is_variable ? load(parser, reference) : unknown;
    int step = before ? before : take_step(parser);
    Folded stepped = apply(STR("+"), number, (Folded){step, true});
    if (step && is_variable)
        save(parser, reference, stepped);
    else if (step)
        variables_doubt(parser->shell);
    return before ? stepped : number;
}

static Folded parse_unary(Arithmetic *parser)
{
    Folded number;
    budget_enter(parser->shell->budget);
    int step = take_step(parser);
    if (step) {
        number = parse_operand(parser, step);
    } else if (take(parser, "+")) {
        number = parse_unary(parser);
    } else if (take(parser, "-")) {
        number = apply(STR("-"), known(0), parse_unary(parser));
    } else if (take(parser, "!")) {
        number = apply(STR("=="), known(0), parse_unary(parser));
    } else if (take(parser, "~")) {
        number = apply(STR("^"), known(UINT64_MAX), parse_unary(parser));
    } else if (take(parser, "(")) {
        number = parse_list(parser);
        parser->failed |= !take(parser, ")");
    } else {
        number = parse_operand(parser, 0);
    }
    budget_leave(parser->shell->budget);
    return number;
}

/* The operator that is next, or empty text. */
static Str peek_operator(Arithmetic *parser, int *precedence)
{
    take(parser, "");
    for (Str op = str_slice(parser->rest, 0, 2); op.len; op.len--)
        for (*precedence = 0; *precedence <= PRECEDENCE_POWER; ++*precedence)
            if (str_among(op, operators[*precedence]))
                return op;
    return STR("");
}

static Folded parse_binary(Arithmetic *parser, int lowest)
{
    budget_enter(parser->shell->budget);
    Folded left = parse_unary(parser);
    int precedence;
    for (Str op; (op = peek_operator(parser, &precedence)).len && precedence >= lowest;) {
        str_take(&parser->rest, op);
        unsigned optional = precedence <= PRECEDENCE_AND;
        parser->conditional += optional;
        Folded right = parse_binary(parser, precedence + (precedence != PRECEDENCE_POWER));
        parser->conditional -= optional;
        bool settled = optional && left.known && !left.value == (precedence == PRECEDENCE_AND);
        left = settled ? known(left.value != 0) : apply(op, left, right);
        /* These bind more tightly there. */
        left.known &= !is_zsh(parser->shell) || !str_among(op, "<< >> & ^ |");
    }
    budget_leave(parser->shell->budget);
    return left;
}

static Folded parse_choice(Arithmetic *parser)
{
    Folded condition = parse_binary(parser, PRECEDENCE_OR);
    if (!take(parser, "?"))
        return condition;
    parser->conditional++;
    Folded yes = parse_list(parser);
    parser->failed |= !take(parser, ":");
    Folded no = parse_assignment(parser);
    parser->conditional--;
    return !condition.known ? unknown : condition.value ? yes : no;
}

/* Takes `=`, or `+=` and its like, leaving in `*op` what precedes the sign. */
static bool take_assigning(Arithmetic *parser, Str *op)
{
    *op = peek_operator(parser, &(int){0});
    if (str_ends(*op, STR("=")) || str_at(parser->rest, op->len) != '=')
        return false;
    parser->rest = str_skip(parser->rest, op->len + 1);
    return true;
}

static Folded parse_assignment(Arithmetic *parser)
{
    budget_enter(parser->shell->budget);
    Str start = parser->rest, target = take_operand(parser), op;
    Folded number;
    if (take_assigning(parser, &op)) {
        Reference reference;
        number = parse_assignment(parser);
        if (reference_parse(parser->shell, parser->site, target, &reference))
            number = save(parser, reference,
                          op.len ? apply(op, load(parser, reference), number) : number);
        else
            variables_doubt(parser->shell);
    } else {
        parser->rest = start;
        number = parse_choice(parser);
    }
    budget_leave(parser->shell->budget);
    return number;
}

static Folded parse_list(Arithmetic *parser)
{
    Folded number = parse_assignment(parser);
    while (take(parser, ","))
        number = parse_assignment(parser);
    return number;
}

static Folded evaluate_texts(Arithmetic *parser, const Value *texts)
{
    texts = value_as_text(parser->shell->arena, texts);
    parser->taint = taint_join(parser->taint, texts->taint);
    parser->conditional += texts->count > 1;
    Folded number = unknown;
    FOR_ALTS (alt, texts) {
        parser->rest = str_trim(alt->text);
        parser->failed = false;
        number = parser->rest.len ? parse_list(parser) : known(0);
        take(parser, "");
        number.known &= !parser->failed && !parser->rest.len && texts->count == 1;
    }
    return number;
}

const Value *arithmetic_evaluate(Shell *shell, Site site, const Value *expression)
{
    Arithmetic parser = {shell, site};
    Folded number = evaluate_texts(&parser, expression);
    return number_value(&parser, number);
}
