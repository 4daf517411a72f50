#include "commands/sql/filter.h"

static bool number_at(SqlTokens tokens, size_t index, int64_t *number)
{
    size_t minus = sql_is(tokens, index, "-");
    if (index + minus + 1 != tokens.count || !str_to_int(tokens.items[index + minus].text, number))
        return false;
    *number = minus && *number > 0 ? -*number : *number;
    return true;
}

static bool are_same(SqlTokens a, SqlTokens b)
{
    for (size_t i = 0; i < a.count && a.count == b.count; i++)
        if (!str_equal(a.items[i].text, b.items[i].text) || !text_is_known(a.items[i].text) ||
            sql_is(a, i, "? % : ("))
            return false;
    return a.count == b.count;
}

static bool is_true_comparison(SqlTokens term)
{
    size_t at = sql_find(term, "= == <> != < <= > >= is like ilike");
    SqlTokens left = sql_slice(term, 0, at), right = sql_slice(term, at + 1, term.count);
    if (left.count == 0 || right.count == 0)
        return false;
    int64_t a, b;
    bool is_number = number_at(right, 0, &b);
    if (is_number && number_at(left, 0, &a))
        return sql_is(term, at, a < b ? "< <= <> !=" : a > b ? "> >= <> !=" : "= == <= >=");
    /* The usual ways round a server that refuses a change without a condition on a key. */
    if (left.count == 1 && sql_is(left, 0, "id rowid")) {
        if (right.count == 2 && sql_is(right, 0, "not") && sql_is(right, 1, "null"))
            return true;
        if (is_number && b <= 0 && sql_is(term, at, "> >= <> !="))
            return true;
    }
    if (sql_is(term, at, "like ilike") && right.count == 1 && str_is(right.items[0].text, "%"))
        return !sql_is(left, left.count - 1, "not");
    return sql_is(term, at, "= == <= >=") && are_same(left, right);
}

static bool holds_for_every_row(Budget *budget, SqlTokens condition);

static bool term_holds(Budget *budget, SqlTokens term)
{
    SqlTokens within = sql_slice(term, 1, term.count);
    int64_t number;
    if (sql_is(term, 0, "(") && sql_find(within, ")") + 1 == within.count)
        return holds_for_every_row(budget, sql_slice(within, 0, within.count - 1));
    if (term.count == 1)
        return sql_is(term, 0, "true") || (number_at(term, 0, &number) && number != 0);
    if (term.count == 2 && sql_is(term, 0, "not"))
        return sql_is(term, 1, "false 0");
    return is_true_comparison(term);
}

static bool holds_for_every_row(Budget *budget, SqlTokens condition)
{
    budget_enter(budget);
    budget_spend(budget, condition.count);
    bool all = true;
    for (;;) {
        size_t end = sql_find(condition, "and or");
        all = all && term_holds(budget, sql_slice(condition, 0, end));
        if (end == condition.count || (all && sql_is(condition, end, "or")))
            break;
        all |= sql_is(condition, end, "or");
        condition = sql_slice(condition, end + 1, condition.count);
    }
    budget_leave(budget);
    return all;
}

/* Unknown text after a whole clause, as in `DELETE FROM t {where}`, is where a filter would be. */
static bool ends_open(SqlTokens clauses)
{
    if (clauses.count == 0)
        return false;
    size_t last = clauses.count - 1;
    SqlToken token = clauses.items[last];
    bool is_operand =
        last && (sql_is(clauses, last - 1, "set") ||
                 (clauses.items[last - 1].kind == SQL_SIGN && !sql_is(clauses, last - 1, ") ?")));
    return token.kind == SQL_WORD && text_is_unknown(token.text) && !is_operand &&
           !text_has(token.text, HOLE_LOST);
}

bool sql_picks_rows(Budget *budget, SqlTokens clauses)
{
    budget_spend(budget, clauses.count);
    if (sql_find(clauses, "limit") < clauses.count ||
        (sql_find(clauses, "join") < clauses.count && sql_find(clauses, "left") == clauses.count))
        return true;
    size_t where = sql_find(clauses, "where");
    if (where == clauses.count)
        return ends_open(clauses);
    SqlTokens condition = sql_slice(clauses, where + 1, clauses.count);
    return !holds_for_every_row(budget,
                                sql_slice(condition, 0, sql_find(condition, "returning order")));
}
