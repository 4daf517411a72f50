/* Loops: followed round by round while that is short and certain, then to a fixed point. */
#include "lang/bash/run/run.h"
#include "model/work/work.h"

struct ShellLoop {
    const ShNode *node;
    const Value *item; /* for the next round of a `for` */
    ShellState broken, continued;
    size_t outer_rounds;
    ShellLoop *outer;
};

/* Loops nested deeper than this start from what they settled on the last time round. */
enum { FRESH_LOOP_DEPTH = 2 };

ShellOutcome builtin_break(Shell *shell, const ShellCall *call)
{
    int64_t levels = 1;
    if (call_count(call) > 1 && !value_known_number(call_word(call, 1), &levels))
        shell->state.modes |= MODE_UNFOLLOWED;
    ShellLoop *loop = shell->loop;
    if (!loop)
        return outcome_of(shell, TRUTH_MAYBE);
    for (; loop->outer && levels > 1; levels--)
        loop = loop->outer;
    ShellState *target = str_is(call_text(call, 0), "break") ? &loop->broken : &loop->continued;
    *target = state_join(shell, target, &shell->state);
    return outcome_ended(shell);
}

/* What comes before the body. `ok` is where the body runs. */
static ShellOutcome enter_round(Shell *shell, const ShellLoop *loop, const ShellState *head)
{
    const ShNode *node = loop->node;
    shell->state = *head;
    if (node->kind == SH_FOR) {
        for (Str names = node->name; names.len;)
            variable_write(shell, site_of(shell, node->span), str_cut(&names, ' '), loop->item);
        return outcome_of(shell, TRUTH_YES);
    }
    if (node->kind == SH_FOR_ARITH) {
        const ShWord *word = &node->words.items[1];
        const Value *text = expand_quoted(shell, word);
        if (str_trim(word_text(text)).len == 0)
            return outcome_of(shell, TRUTH_YES);
        return outcome_of_number(shell,
                                 arithmetic_evaluate(shell, site_of(shell, word->span), text));
    }
    ShellOutcome test = run_condition(shell, node->children.items[0]);
    return node->kind == SH_UNTIL ? outcome_negated(test) : test;
}

/* Runs the body from `entry`, and returns the state at the top of the next round. */
static ShellState run_body(Shell *shell, ShellLoop *loop, const ShellState *entry)
{
    shell->state = *entry;
    loop->continued = (ShellState){0};
    ShellState end = outcome_state(shell, run_node(shell, sh_body(loop->node)));
    shell->state = state_join(shell, &end, &loop->continued);
    if (loop->node->kind == SH_FOR_ARITH)
        expand_arithmetic(shell, &loop->node->words.items[2]);
    return shell->state;
}

/* Passes over the loop until one adds nothing. Returns the state after it. */
static ShellState settle(Shell *shell, ShellLoop *loop, ShellState head)
{
    Analysis *analysis = shell->analysis;
    bool was_summarising = shell->summarising;
    /* A nested loop's counters start afresh on each pass of the outer ones, and settling them
     * again each time would cost passes to the power of the depth. */
    Str key = shell->loop_depth > FRESH_LOOP_DEPTH || is_coarse(shell)
                  ? pointer_key(shell, loop->node)
                  : STR("");
    const Alt *earlier = value_only(table_get(shell->heads, key));
    ShellState broken = loop->broken, end = head;
    end.variables = earlier ? earlier->pointer : head.variables;
    head = state_join(shell, &head, &end);
    shell->summarising = true;
    analysis->uncertain++;
    ShellOutcome entry;
    for (unsigned pass = 0;; pass++) {
        const Table *files = analysis->files;
        loop->broken = broken;
        entry = enter_round(shell, loop, &head);
        ShellState next = end = run_body(shell, loop, &entry.ok);
        next.output = head.output; /* one round's output stands for that of all */
        next = (pass < 2 ? state_join : state_widen)(shell, &head, &next);
        bool wrote = pass == 0 && shell->loop_depth == 1 && analysis->files != files;
        if (state_settled(&head, &next) && !wrote)
            break;
        if (pass == LIMIT_SETTLING_PASSES) {
            shell_gap(shell, site_of(shell, loop->node->span), "budget",
                      "a loop changes its variables in too many ways to follow");
            break;
        }
        head = next;
    }
    analysis->uncertain--;
    shell->summarising = was_summarising;
    if (key.len)
        shell->heads = table_set(shell->arena, shell->heads, key,
                                 shell_pointer(shell, (void *)head.variables));
    ShellState finished = loop->node->kind == SH_FOR ? head : entry.failed;
    if (end.reach >= finished.reach)
        finished.output = end.output;
    return finished;
}

static void loop_begin(Shell *shell, ShellLoop *loop, const ShNode *node)
{
    *loop = (ShellLoop){node, .outer_rounds = shell->rounds, .outer = shell->loop};
    shell->loop = loop;
    shell->loop_depth++;
}

static ShellOutcome loop_end(Shell *shell, const ShellLoop *loop, const ShellState *finished)
{
    shell->loop = loop->outer;
    shell->rounds = loop->outer_rounds;
    if (--shell->loop_depth == 0)
        shell->heads = shell->listed = NULL;
    shell->state = state_join(shell, finished, &loop->broken);
    return outcome_of(shell, TRUTH_MAYBE);
}

/* How many rounds of one more loop may be followed one by one. */
static size_t rounds_left(const Shell *shell)
{
    return is_coarse(shell) ? 0 : LIMIT_UNROLLED_ROUNDS / shell->rounds;
}

ShellOutcome run_while(Shell *shell, const ShNode *node)
{
    if (node->kind == SH_FOR_ARITH)
        expand_arithmetic(shell, &node->words.items[0]);
    ShellLoop loop;
    loop_begin(shell, &loop, node);
    size_t allowed = rounds_left(shell), counted = 0;
    ShellState head = shell->state;
    Reach reach = head.reach;
    shell->rounds *= allowed < LIMIT_COUNTED_ROUNDS ? allowed : LIMIT_COUNTED_ROUNDS;
    for (size_t round = 0; allowed > 1 && round < allowed && counted < LIMIT_COUNTED_ROUNDS;
         round++) {
        ShellOutcome entry = enter_round(shell, &loop, &head);
        if (round > 0 && entry.ok.reach < entry.failed.reach)
            return loop_end(shell, &loop, &entry.failed);
        if (entry.ok.reach <= entry.failed.reach)
            break;
        ShellState end = run_body(shell, &loop, &entry.ok);
        bool consumed = head.unread != end.unread, progressed = !state_settled(&head, &end);
        counted += !consumed;
        /* If the loop may have ended here, what the round changed is not sure. */
        head = end.reach == REACH_LIVE ? state_join(shell, &end, &entry.failed) : end;
        if (end.reach != REACH_LIVE)
            loop.broken = state_join(shell, &loop.broken, &entry.failed);
        /* A loop that can leave by `break` is usually endless otherwise. */
        if (!(consumed || progressed) || end.reach < reach ||
            (loop.broken.reach == reach && round > 0))
            break;
    }
    shell->rounds = loop.outer_rounds;
    ShellState finished = settle(shell, &loop, head);
    if (finished.reach < reach)
        check_loop_breeds(shell, node);
    return loop_end(shell, &loop, &finished);
}

static bool is_partly_known(Str text)
{
    return !text_is_known(text);
}

/* Joins as many of the items from `*at` on as one value can hold without loss, and follows any
 * number of rounds with them. The variable holds them already, or its old value would be kept. */
static ShellState settle_items(Shell *shell, ShellLoop *loop, const ShellState *head, Values items,
                               size_t *at)
{
    loop->item = items.items[(*at)++];
    while (*at < items.count &&
           loop->item->count + items.items[*at]->count <= LIMIT_ALTERNATIVES / 4)
        loop->item = shell_join(shell, loop->item, items.items[(*at)++]);
    return settle(shell, loop, enter_round(shell, loop, head).ok);
}

static ShellState run_each_item(Shell *shell, ShellLoop *loop, Fields fields)
{
    ShellState head = shell->state;
    shell->rounds *= fields.words.count;
    for (size_t at = 0; at < fields.words.count; at++) {
        const Value *item = fields.words.items[at];
        if (shell->analysis->trial)
            item = work_expand(shell->analysis, shell_process(shell), item);
        loop->item = item;
        ShellState before = state_limited(head, REACH_UNLIKELY);
        ShellState entry = enter_round(shell, loop, &head).ok;
        bool many = value_has_mark(item, HOLE_NUMBER) ||
                    (fields.plural &&
                     (value_equal(item, fields.plural) || some_text(item, is_partly_known)));
        head = many ? settle(shell, loop, entry) : run_body(shell, loop, &entry);
        /* There may be no such round. */
        if (head.reach < REACH_UNLIKELY && before.reach == REACH_UNLIKELY && fields.unsure)
            head = before;
        else if (head.reach == REACH_LIVE && (many || fields.unsure))
            head = state_join(shell, &head, &before);
    }
    return head;
}

/* Each distinct word of any way, for when it is not certain which words there are. */
static Values distinct_words(Shell *shell, Splits splits)
{
    Values all = splits_flattened(shell, splits).words, distinct = {0};
    const Table *seen = NULL;
    for (size_t i = 0; i < all.count; i++) {
        const Value *word = all.items[i];
        if (word->count == 1 && table_get(seen, word_text(word)))
            continue;
        seen = word->count == 1 ? table_set(shell->arena, seen, word_text(word), word) : seen;
        PUSH(shell->arena, &distinct, word);
    }
    return distinct;
}

ShellOutcome run_for(Shell *shell, const ShNode *node)
{
    Splits splits = node->has_words ? expand_words(shell, &node->words)
                                    : splits_of_lists(shell, shell->state.arguments);
    if (text_has(node->name, ' ')) { /* zsh shares the words out among several names */
        Fields all = splits_flattened(shell, splits);
        Values words = all.words;
        size_t names = text_words(shell->arena, node->name, UNLIMITED).count;
        if (!all.plural && (splits.count > 1 || words.count % names))
            PUSH(shell->arena, &words, shell_text(shell, STR("")));
        const Value *any = values_any(shell->arena, words);
        splits = splits_of_lists(shell, shell_list(shell, (Values){0}, any));
    }
    ShellLoop loop;
    loop_begin(shell, &loop, node);
    shell->decisions++;
    size_t count = splits.count == 1 ? splits.items[0].words.count : 0;
    ShellState head = shell->state, before = state_limited(head, REACH_UNLIKELY);
    if (count == 1 || (count && count <= rounds_left(shell))) {
        head = run_each_item(shell, &loop, splits.items[0]);
        return loop_end(shell, &loop, &head);
    }
    Values items = distinct_words(shell, splits);
    shell->rounds = LIMIT_UNROLLED_ROUNDS;
    for (size_t at = 0; at < items.count;)
        head = settle_items(shell, &loop, &head, items, &at);
    if (items.count == 0) { /* the body is analysed all the same */
        loop.item = shell_hole(shell, HOLE_TEMP);
        before = settle(shell, &loop, enter_round(shell, &loop, &before).ok);
    }
    if (head.reach == REACH_LIVE)
        head = state_join(shell, &head, &before);
    return loop_end(shell, &loop, &head);
}
