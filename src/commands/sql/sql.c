/* The statements in a piece of SQL, and which of them destroy data that the code did not make. One
 * reader serves every dialect, so it looks for the verbs wherever a statement can begin. */
#include "commands/commands.h"
#include "commands/sql/filter.h"
#include "model/made.h"
#include "value/edit.h"

#define VERBS "select insert update delete drop truncate create alter exec execute"

typedef struct {
    Str text;
    bool drops, changes; /* what a rollback may not undo, and what it does */
} SqlStatement;

typedef struct {
    Analysis *analysis;
    Arena *arena;
    bool as_mysql;
    Str connection, database; /* where names are looked up */
    VEC(SqlStatement) statements;
    const Table *created; /* the names of what it makes, each under its kind and itself */
    size_t transaction;   /* its first statement, or NOT_FOUND outside one */
} SqlScript;

static void read_text(SqlScript *script, Str text);

/* Takes a name such as `"shop".users`, and gives it without quotes. */
static Str take_name(const SqlScript *script, SqlTokens *rest)
{
    Buf name = {script->arena};
    size_t at = 0;
    for (; at < rest->count && !sql_is(*rest, at, ", ( )") && !(at && rest->items[at].spaced); at++)
        buf_add(&name, text_strip(rest->items[at].text, STR("\"`[]"), SIDE_BOTH));
    *rest = sql_slice(*rest, at, rest->count);
    return buf_str(&name);
}

static void skip_words(SqlTokens *rest, const char *words)
{
    while (sql_is(*rest, 0, words))
        *rest = sql_slice(*rest, 1, rest->count);
}

/* A database has one name everywhere, as `createdb` gives it. A table is told from its namesakes
 * by the connection. */
static Str kind_of(const SqlScript *script, bool is_database)
{
    return is_database ? STR("database")
                       : str_format(script->arena, "table in %.*s %.*s",
                                    STR_ARG(script->connection), STR_ARG(script->database));
}

static bool was_made(const SqlScript *script, bool is_database, Str name)
{
    Str kind = kind_of(script, is_database);
    return table_get(script->created, str_concat(script->arena, kind, name)) ||
           made_has(script->analysis, kind, name);
}

static bool is_own(const SqlScript *script, bool is_database, Str name)
{
    size_t dot = str_find_byte(name, '.');
    Str holder = dot == NOT_FOUND ? script->database : str_slice(name, 0, dot);
    return was_made(script, is_database, name) ||
           (!is_database &&
            (str_at(name, 0) == '#' || str_at(name, 0) == '@' || was_made(script, true, holder)));
}

/* Takes `a, b, c`. */
static bool are_own(const SqlScript *script, bool are_databases, SqlTokens *rest)
{
    bool own = true;
    do {
        skip_words(rest, ", if exists only");
        own &= is_own(script, are_databases, take_name(script, rest));
    } while (sql_is(*rest, 0, ","));
    return own;
}

static void note_created(SqlScript *script, bool is_database, Str name)
{
    if (!text_is_unknown(name) && !text_has(name, HOLE_LOST))
        script->created = table_set(script->arena, script->created,
                                    str_concat(script->arena, kind_of(script, is_database), name),
                                    value_text(script->arena, name));
}

/* What may have been there already, as with IF NOT EXISTS, is not the code's own. */
static void read_create(SqlScript *script, SqlTokens rest)
{
    skip_words(&rest, "global local unlogged");
    bool is_temporary = sql_is(rest, 0, "temp temporary volatile");
    rest = sql_slice(rest, is_temporary, rest.count);
    bool is_database = sql_is(rest, 0, "database schema keyspace");
    if (!(is_database || sql_is(rest, 0, "table")) || (sql_is(rest, 1, "if") && !is_temporary))
        return;
    rest = sql_slice(rest, 1, rest.count);
    skip_words(&rest, "if not exists");
    note_created(script, is_database, take_name(script, &rest));
}

static Str column_name(const SqlScript *script, Str table, SqlTokens *rest)
{
    Str column = take_name(script, rest);
    return str_format(script->arena, "%.*s(%.*s)", STR_ARG(table), STR_ARG(column));
}

static bool alter_destroys(SqlScript *script, SqlTokens rest)
{
    skip_words(&rest, "table if exists only");
    Str table = take_name(script, &rest);
    bool destroys = false;
    for (; rest.count; rest = sql_slice(rest, sql_find(rest, ",") + 1, rest.count)) {
        SqlTokens action = sql_slice(rest, 1, rest.count);
        skip_words(&action, "column");
        if (sql_is(rest, 0, "add") && !sql_is(action, 0, "if"))
            note_created(script, false, column_name(script, table, &action));
        else if (sql_is(rest, 0, "delete"))
            destroys |= !sql_picks_rows(script->analysis->budget, action);
        else if (sql_is(rest, 0, "drop truncate") &&
                 !sql_is(action, 0,
                         "constraint index key primary foreign check trigger projection "
                         "clustering partitioning period system row"))
            destroys |= !is_own(script, false, column_name(script, table, &action));
    }
    return destroys && !is_own(script, false, table);
}

static bool update_destroys(SqlScript *script, SqlTokens rest)
{
    skip_words(&rest, "only low_priority ignore");
    size_t set = sql_find(rest, "set");
    if (set == 0 || set == rest.count || sql_is(rest, 0, "top"))
        return false;
    SqlTokens columns = sql_slice(rest, set, rest.count);
    Str table = take_name(script, &rest);
    bool own = true; /* as when a new column is filled */
    for (; own && columns.count;
         columns = sql_slice(columns, sql_find(columns, ","), columns.count)) {
        columns = sql_slice(columns, 1, columns.count);
        SqlTokens name = sql_slice(columns, 0, 1);
        own = is_own(script, false, column_name(script, table, &name));
    }
    return !own && !is_own(script, false, table) && !sql_picks_rows(script->analysis->budget, rest);
}

static bool delete_destroys(SqlScript *script, SqlTokens rest, bool starts_statement)
{
    size_t from = sql_find(rest, "from");
    if (sql_is(rest, 0, "top") || (from == rest.count && !(starts_statement && rest.count)))
        return false;
    rest = from < rest.count ? sql_slice(rest, from + 1, rest.count) : rest;
    return !are_own(script, false, &rest) && !sql_picks_rows(script->analysis->budget, rest);
}

/* Dynamic SQL: the first string, with a hole for whatever is joined to it. */
static void read_string(SqlScript *script, SqlTokens rest, bool is_whole)
{
    for (size_t i = 0; i < rest.count; i++) {
        budget_spend(script->analysis->budget, 1);
        if (rest.items[i].kind != SQL_STRING)
            continue;
        Str text = text_replace(script->arena, rest.items[i].text, STR("''"), STR("'"), UNLIMITED);
        if (!is_whole && sql_is(rest, i + 1, "|| + ,"))
            text = str_concat(script->arena, text, text_of_mark(HOLE_OUTPUT));
        read_text(script, is_whole ? rest.items[i].text : text);
        return;
    }
}

static void read_verb(SqlScript *script, SqlTokens tokens, size_t at, SqlStatement *statement)
{
    SqlTokens rest = sql_slice(tokens, at + 1, tokens.count);
    if (sql_is(tokens, at, "select insert alter"))
        return;
    if (sql_is(tokens, at, "exec execute")) {
        read_string(script, rest, false);
        return;
    }
    rest = sql_slice(rest, 0, sql_find(rest, VERBS));
    budget_spend(script->analysis->budget, rest.count);
    bool is_database = sql_is(rest, 0, "database schema keyspace");
    if (sql_is(tokens, at, "create")) {
        read_create(script, rest);
    } else if (sql_is(tokens, at, "update")) {
        statement->changes |= update_destroys(script, rest);
    } else if (sql_is(tokens, at, "delete")) {
        statement->changes |= delete_destroys(script, rest, at == 0);
    } else if (sql_is(tokens, at, "truncate") && !sql_is(rest, 0, "(")) {
        skip_words(&rest, "table");
        statement->drops |= !are_own(script, false, &rest);
    } else if (sql_is(tokens, at, "drop") &&
               (is_database || sql_is(rest, 0, "table tables owned tablespace"))) {
        rest = sql_slice(rest, 1, rest.count);
        statement->drops |= !are_own(script, is_database, &rest);
    }
}

static Str spelling_of(Arena *arena, SqlTokens tokens)
{
    Buf text = {arena};
    for (size_t i = 0; i < tokens.count; i++) {
        buf_text(&text, i && tokens.items[i].spaced ? " " : "");
        buf_add(&text, tokens.items[i].kind == SQL_STRING ? STR("''") : tokens.items[i].text);
    }
    return buf_str(&text);
}

/* Whether the statement only names verbs: it grants them, plans them, or stores them for later. */
static bool only_names_verbs(SqlTokens tokens)
{
    SqlTokens head = sql_slice(tokens, 0, 16);
    if (sql_is(tokens, 0, "explain")) {
        for (size_t i = 0; i < head.count; i++)
            if (sql_is(head, i, "analyze analyse"))
                return false;
        return true;
    }
    size_t kind = sql_find(head, "function procedure proc trigger event rule policy table view");
    return sql_is(tokens, 0, "grant revoke deny audit show help pragma") ||
           (sql_is(tokens, 0, "create") && kind < head.count && !sql_is(head, kind, "table view"));
}

static void follow_transaction(SqlScript *script, SqlTokens tokens)
{
    bool rolls_back = sql_is(tokens, 0, "rollback") && sql_find(tokens, "to") == tokens.count;
    for (size_t i = script->transaction; rolls_back && i < script->statements.count; i++)
        script->statements.items[i].changes = false;
    if (sql_is(tokens, 0, "begin start") &&
        (tokens.count == 1 || sql_is(tokens, 1, "transaction tran work")))
        script->transaction = script->statements.count;
    else if (rolls_back || sql_is(tokens, 0, "commit end create alter drop truncate"))
        script->transaction = NOT_FOUND; /* some servers commit at a change of schema */
}

static void read_statement(SqlScript *script, SqlTokens tokens)
{
    SqlStatement statement = {spelling_of(script->arena, tokens)};
    SqlTokens rest = sql_slice(tokens, 1, tokens.count);
    StrVec directive = text_words(script->arena, tokens.items[0].text, 2);
    follow_transaction(script, tokens);
    if (tokens.items[0].kind == SQL_DIRECTIVE) {
        if (directive.count > 1 && str_among(directive.items[0], "\\c \\connect \\u .open"))
            script->database = directive.items[1];
    } else if (sql_is(tokens, 0, "alter") && sql_is(rest, 0, "table")) {
        statement.drops = alter_destroys(script, rest);
    } else if (!only_names_verbs(tokens)) {
        if (sql_is(tokens, 0, "use"))
            script->database = take_name(script, &rest);
        else if (sql_is(tokens, 0, "do prepare"))
            read_string(script, rest, sql_is(tokens, 0, "do"));
        for (size_t at = 0; at < tokens.count; at++)
            if (tokens.items[at].kind == SQL_WORD && sql_is(tokens, at, VERBS) &&
                !sql_is(tokens, at - 1, "on for do key . as"))
                read_verb(script, tokens, at, &statement);
    }
    PUSH(script->arena, &script->statements, statement);
}

/* The body of a stored routine has semicolons of its own, between BEGIN and END. */
static size_t statement_length(Budget *budget, SqlTokens tokens)
{
    size_t first_end = 0, depth = 0;
    while (first_end < tokens.count && tokens.items[first_end].kind < SQL_DIRECTIVE)
        first_end++;
    if (!sql_is(tokens, 0, "create") || !only_names_verbs(sql_slice(tokens, 0, first_end)))
        return first_end;
    for (size_t at = 0; at < tokens.count && (depth || at < first_end); at++) {
        budget_spend(budget, 1);
        Str word = tokens.items[at].kind == SQL_WORD ? tokens.items[at].text : (Str){0};
        if (sql_is(tokens, at, "begin case") && !sql_is(tokens, at - 1, "end"))
            depth++;
        else if (depth && str_is(text_strip(word, STR("$"), SIDE_RIGHT), "end") &&
                 !sql_is(tokens, at + 1, "if loop while repeat") && --depth == 0 && at > first_end)
            return at + 1;
    }
    return first_end;
}

static void read_text(SqlScript *script, Str text)
{
    Budget *budget = script->analysis->budget;
    budget_enter(budget);
    budget_spend_bytes(budget, text.len);
    for (SqlTokens rest = sql_tokens(script->arena, text, script->as_mysql); rest.count;) {
        size_t length = statement_length(budget, rest);
        budget_spend(budget, length);
        if (length < rest.count && str_starts(rest.items[length].text, STR("\\gexec")))
            read_string(script, sql_slice(rest, 0, length), false);
        if (length || rest.items[0].kind == SQL_DIRECTIVE)
            read_statement(script, sql_slice(rest, 0, length ? length : 1));
        rest = sql_slice(rest, length ? length : 1, rest.count);
    }
    budget_leave(budget);
}

/* A client's other arguments, in any order, or what a library's connection reads as. */
static Str connection_of(ModelFrame *frame)
{
    if (frame->call)
        return frame->call->self ? value_summary(frame->arena, frame->call->self) : STR("");
    uint64_t sum = 0;
    for (size_t i = 0; i < frame->args.count; i++) {
        Str word = value_summary(frame->arena, frame->args.items[i]);
        bool is_sql = text_words(frame->arena, word, 1).count > 1 || str_ends(word, STR(".sql"));
        sum += is_sql || (str_at(word, 0) == '-' && word.len == 2) ? 0 : str_hash(word);
    }
    return str_format(frame->arena, "%llx", (unsigned long long)sum);
}

static SqlScript read_script(ModelFrame *frame, Str text, bool as_mysql)
{
    const Value *database = values_any(frame->arena, frame_named(frame, STR("database")));
    SqlScript script = {frame->analysis,
                        frame->arena,
                        as_mysql,
                        connection_of(frame),
                        database ? value_summary(frame->arena, database) : STR(""),
                        .transaction = NOT_FOUND};
    read_text(&script, text);
    return script;
}

void sql_statements(ModelFrame *frame, const Value *one, const void *unused, Values *row)
{
    (void)unused;
    Arena *arena = frame->arena;
    Str text = alt_of(one).text;
    SqlScript script = read_script(frame, text, false);
    size_t standard = script.statements.count;
    /* We do not know the server, so what MySQL alone would see counts too. */
    if (text_has(text, '#') || text_has(text, '\\') || str_contains(text, STR("/*"))) {
        SqlScript other = read_script(frame, text, true);
        for (size_t i = 0; i < other.statements.count; i++)
            PUSH(arena, &script.statements, other.statements.items[i]);
    }
    const Table *destroying = NULL;
    for (size_t i = 0; i < script.statements.count; i++) {
        SqlStatement statement = script.statements.items[i];
        const Value *value = value_text_like(arena, one, statement.text);
        bool destroys = statement.drops || statement.changes;
        if (i < standard || (destroys && !table_get(destroying, statement.text)))
            PUSH(arena, row,
                 value_tainted(arena, value, (Taint){destroys ? TAINT_DESTRUCTIVE : 0}));
        destroying = destroys ? table_set(arena, destroying, statement.text, value) : destroying;
    }
    /* A model may read one text twice, and `DROP t; CREATE t` must not then own what it drops. */
    for (TableScan made = {destroying ? NULL : script.created}; table_next(&made);)
        made_note(frame->analysis,
                  str_slice(made.name, 0, made.name.len - alt_of(made.value).text.len), made.value);
}
