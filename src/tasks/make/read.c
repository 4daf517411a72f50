/* A makefile's lines: assignments, conditionals, includes and rules. */
#include "tasks/make/make.h"
#include "value/edit.h"

typedef enum { ARM_TAKEN, ARM_AWAITED, ARM_PAST } MakeArm;

typedef struct {
    Make *make;
    const TaskFile *file; /* NULL for text from `$(eval)` */
    Str rest;
    MakeRule *rule; /* whose recipe may go on */
    VEC(MakeArm) arms;
} MakeReader;

MakeTarget *make_target(Make *make, Str name)
{
    str_take(&name, STR("./"));
    MakeTarget *target = task_get(make->targets, name);
    if (!target)
        task_put(make->arena, &make->targets, name, target = NEW(make->arena, MakeTarget));
    return target;
}

static bool take_keyword(Str *line, const char *keyword)
{
    Str rest = *line;
    if (!str_take(&rest, str_of(keyword)) ||
        (rest.len && !is_space(rest.ptr[0]) && rest.ptr[0] != '('))
        return false;
    *line = str_trim(rest);
    return true;
}

/* A line and those that continue it. */
static Str next_line(MakeReader *reader)
{
    Str start = reader->rest, line = str_cut(&reader->rest, '\n');
    while (reader->rest.len && str_ends(text_strip(line, STR("\r"), SIDE_RIGHT), STR("\\")))
        line = str_cut(&reader->rest, '\n');
    line = text_strip(str_slice(start, 0, (size_t)(line.ptr - start.ptr) + line.len), STR("\r"),
                      SIDE_RIGHT);
    budget_spend_bytes(reader->make->host->budget, line.len);
    if (reader->file)
        reader->make->place = task_place(reader->file, str_trim(line), NULL);
    return text_has(line, '\r')
               ? text_replace(reader->make->arena, line, STR("\r"), (Str){0}, UNLIMITED)
               : line;
}

static Str without_comment(Arena *arena, Str line)
{
    for (size_t at = 0, found; (found = make_find(str_skip(line, at), "#")) != NOT_FOUND;) {
        at += found + 1;
        if (at == 1 || line.ptr[at - 2] != '\\')
            line.len = at - 1;
    }
    if (text_has(line, '\\'))
        line = text_replace(arena, text_replace(arena, line, STR("\\\n"), STR(" "), UNLIMITED),
                            STR("\\#"), STR("#"), UNLIMITED);
    return text_strip(line, WHITE_SPACE, SIDE_LEFT); /* a value keeps the spaces before a comment */
}

/* `operation` is the character before `=`, or 0. */
static void define_variable(Make *make, Str name, char operation, Str text, bool forced)
{
    Arena *arena = make->arena;
    const MakeVariable *old = task_get(make->variables, name);
    Str inherited = {0};
    bool defined = old || make->host->variable(make->host, name, &inherited);
    if ((old && old->is_forced && !forced) || (operation == '?' && defined))
        return;
    MakeVariable variable = {text, operation == '+' && old ? old->is_recursive : operation != ':',
                             forced};
    if (operation == '!')
        variable.text = make_expand(make, str_format(arena, "$(shell %.*s)", STR_ARG(text)));
    else if (!variable.is_recursive)
        variable.text = make_expand(make, text);
    Str before = old ? old->text : inherited;
    if (operation == '+' && before.len)
        variable.text = str_concat(arena, str_concat(arena, before, STR(" ")), variable.text);
    budget_spend_bytes(make->host->budget, variable.text.len);
    task_put(arena, &make->variables, name, arena_copy(arena, &variable, sizeof variable));
}

/* Takes the operator's first part off the end of what precedes `=`. */
static char take_operation(Str *name)
{
    char last = str_at(*name, name->len - 1);
    *name = str_trim(text_strip(*name, STR(":?+!"), SIDE_RIGHT));
    return last && strchr(":?+!", last) ? last : '\0';
}

bool make_assign(Make *make, Str line, bool forced)
{
    size_t equals = make_find(line, "=");
    Str name = str_slice(line, 0, equals);
    char operation = take_operation(&name);
    if (equals == NOT_FOUND || make_find(name, ":") != NOT_FOUND)
        return false;
    forced |= take_keyword(&name, "override");
    bool exported = take_keyword(&name, "export");
    name = make_expand(make, name);
    define_variable(make, name, operation,
                    text_strip(str_skip(line, equals + 1), WHITE_SPACE, SIDE_LEFT), forced);
    if (exported)
        PUSH(make->arena, &make->exported, name);
    return true;
}

static bool is_skipping(const MakeReader *reader)
{
    return reader->arms.count && reader->arms.items[reader->arms.count - 1] != ARM_TAKEN;
}

static void read_definition(MakeReader *reader, Str name)
{
    Make *make = reader->make;
    Buf body = {make->arena};
    for (size_t depth = 1; reader->rest.len;) {
        Str line = next_line(reader), first = str_trim(line);
        depth += take_keyword(&first, "define");
        if (take_keyword(&first, "endef") && --depth == 0)
            break;
        buf_format(&body, "%s%.*s", body.len ? "\n" : "", STR_ARG(line));
    }
    name = text_strip(name, STR("="), SIDE_RIGHT);
    char operation = take_operation(&name);
    if (!is_skipping(reader))
        define_variable(make, make_expand(make, name), operation, buf_str(&body), false);
}

static bool are_equal(Make *make, Str operands)
{
    Str a, b;
    if (str_take(&operands, STR("("))) {
        operands = str_slice(operands, 0, make_find(operands, ")"));
        a = str_slice(operands, 0, make_find(operands, ","));
        b = str_skip(operands, a.len + 1);
    } else {
        Str rest = str_skip(operands, 1);
        a = str_cut(&rest, str_at(operands, 0));
        b = text_strip(str_trim(rest), STR("\"'"), SIDE_BOTH);
    }
    a = str_trim(make_expand(make, a));
    return make_equal(make, a, str_trim(make_expand(make, b)));
}

/* False if the line is no test. It is evaluated only if `*arm` is still awaited. */
static bool read_test(Make *make, Str line, MakeArm *arm)
{
    bool negated = str_starts(line, STR("ifn"));
    bool compares = take_keyword(&line, negated ? "ifneq" : "ifeq");
    if (!compares && !take_keyword(&line, negated ? "ifndef" : "ifdef"))
        return false;
    if (*arm == ARM_AWAITED) {
        bool holds = compares
                         ? are_equal(make, line)
                         : !make_equal(make, make_value(make, make_expand(make, line)), (Str){0});
        *arm = holds != negated ? ARM_TAKEN : ARM_AWAITED;
    }
    return true;
}

static bool read_conditional(MakeReader *reader, Str line)
{
    MakeArm arm = is_skipping(reader) ? ARM_PAST : ARM_AWAITED;
    if (read_test(reader->make, line, &arm)) {
        PUSH(reader->make->arena, &reader->arms, arm);
    } else if (reader->arms.count && take_keyword(&line, "else")) {
        MakeArm *last = &reader->arms.items[reader->arms.count - 1];
        *last = *last == ARM_AWAITED ? ARM_AWAITED : ARM_PAST;
        if (!read_test(reader->make, line, last) && *last == ARM_AWAITED)
            *last = ARM_TAKEN;
    } else if (reader->arms.count && take_keyword(&line, "endif")) {
        reader->arms.count--;
    } else {
        return false;
    }
    return true;
}

static StrVec words_of(Make *make, Str text)
{
    return text_words(make->arena, make_expand(make, text), UNLIMITED);
}

static void include_files(Make *make, StrVec patterns)
{
    for (size_t i = 0; i < patterns.count; i++) {
        /* What compilers write of headers holds no recipe, and can be most of a tree. */
        if (str_ends(patterns.items[i], STR(".d")))
            continue;
        StrVec paths = task_glob(make->host, make->host->cwd, patterns.items[i]);
        for (size_t j = 0; j < paths.count; j++) {
            const TaskFile *file = make->host->read(make->host, paths.items[j]);
            if (file)
                make_read(make, file);
        }
    }
}

static void attach_rule(Make *make, MakeRule *rule, Str name)
{
    if (str_is(name, ".PHONY"))
        for (size_t i = 0; i < rule->prerequisites.count; i++)
            make_target(make, rule->prerequisites.items[i])->is_phony = true;
    if (text_has(name, '%')) {
        rule->pattern = name;
        PUSH(make->arena, &make->patterns, rule);
        return;
    }
    MakeTarget *target = make_target(make, name);
    PUSH(make->arena, &target->rules, rule);
    if (!make->first_goal.len && (name.ptr[0] != '.' || text_has(name, '/')))
        make->first_goal = name;
}

static void read_rule(MakeReader *reader, Str line, size_t colon)
{
    Make *make = reader->make;
    StrVec names = words_of(make, text_strip(str_slice(line, 0, colon), STR("&"), SIDE_RIGHT));
    Str rest = text_strip(str_skip(line, colon), STR(":"), SIDE_LEFT);
    Str head = str_slice(rest, 0, make_find(rest, ";"));
    if (make_find(head, "=") != NOT_FOUND) {
        for (size_t i = 0; i < names.count; i++) {
            MakeTarget *target = make_target(make, names.items[i]);
            PUSH(make->arena, &target->assignments, str_trim(rest));
        }
        return;
    }
    MakeRule *rule = reader->rule = NEW(make->arena, MakeRule);
    rule->place = make->place;
    if (head.len < rest.len)
        PUSH(make->arena, &rule->recipe, (MakeLine){str_skip(rest, head.len + 1), make->place});
    head = make_expand(make, head);
    if (text_has(head, ':'))
        rule->pattern = str_trim(str_cut(&head, ':'));
    rule->prerequisites =
        text_words(make->arena, str_replace_byte(make->arena, head, '|', ' '), UNLIMITED);
    for (size_t i = 0; i < names.count; i++)
        attach_rule(make, rule, names.items[i]);
}

static void read_statement(MakeReader *reader, Str line)
{
    Make *make = reader->make;
    reader->rule = NULL;
    if (make_assign(make, line, false))
        return;
    if (take_keyword(&line, "include") || take_keyword(&line, "-include") ||
        take_keyword(&line, "sinclude")) {
        include_files(make, words_of(make, line));
    } else if (make_find(line, ":") != NOT_FOUND) {
        read_rule(reader, line, make_find(line, ":"));
    } else if (take_keyword(&line, "export")) {
        StrVec names = words_of(make, line);
        for (size_t i = 0; i < names.count; i++)
            PUSH(make->arena, &make->exported, names.items[i]);
    } else {
        make_expand(make, line);
    }
}

static void read_lines(MakeReader *reader)
{
    Make *make = reader->make;
    budget_enter(make->host->budget);
    while (reader->rest.len) {
        Str line = next_line(reader);
        const MakeVariable *prefix = task_get(make->variables, STR(".RECIPEPREFIX"));
        if (reader->rule &&
            str_at(line, 0) == (prefix && prefix->text.len ? prefix->text.ptr[0] : '\t')) {
            if (!is_skipping(reader))
                PUSH(make->arena, &reader->rule->recipe,
                     (MakeLine){str_skip(line, 1), make->place});
            continue;
        }
        Str statement = without_comment(make->arena, line), name = statement;
        take_keyword(&name, "override");
        take_keyword(&name, "export");
        if (take_keyword(&name, "define"))
            read_definition(reader, name);
        else if (statement.len && !read_conditional(reader, statement) && !is_skipping(reader))
            read_statement(reader, statement);
    }
    budget_leave(make->host->budget);
}

void make_read(Make *make, const TaskFile *file)
{
    Str name = file->path, cwd = make->host->cwd;
    define_variable(make, STR("MAKEFILE_LIST"), '+',
                    path_within(name, cwd) ? str_skip(name, cwd.len + 1) : name, false);
    read_lines(&(MakeReader){make, file, file->text});
}

void make_read_text(Make *make, Str text)
{
    read_lines(&(MakeReader){make, NULL, text});
}
