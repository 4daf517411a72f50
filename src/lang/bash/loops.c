/* Loops: followed round by round while that is short and certain, then to a fixed point. */
#include "base/limits.h"
#include "lang/bash/expand.h"

struct Loop {
    const ShNode *node;
    const Value *item; /* for the next round of a `for` */
    State broken, continued;
    Loop *outer;
};

/* Loops nested deeper than this start from what they settled on the last time round. */
enum { FRESH_LOOP_DEPTH = 2 };

static Loop *enclosing(Shell *shell, int64_t levels)
{
    Loop *loop = shell->loop;
    for (; loop && loop->outer && levels > 1; levels--)
        loop = loop->outer;
    return loop;
}

Outcome loop_jump(Shell *shell, int64_t levels, bool is_break)
{
    Loop *loop = enclosing(shell, levels);
    if (!loop)
        return outcome_of(shell, TRUTH_MAYBE);
    State *target = is_break ? &loop->broken : &loop->continued;
    *target = state_join(shell, target, &shell->state);
    State ended = state_limited(shell->state, REACH_ENDED);
    return (Outcome){ended, ended};
}

/* What comes before the body. `ok` is where the body runs. */
static Outcome enter_round(Shell *shell, const Loop *loop)
{
    const ShNode *node = loop->node;
    if (node->kind == SH_FOR) {
        reference_write(shell, (Reference){node->name, NULL, site_of(shell, node->span)},
                        loop->item);
        return outcome_of(shell, TRUTH_YES);
    }
    if (node->kind == SH_FOR_ARITH) {
        const ShWord *word = &node->words.items[1];
        const Value *text = expand_quoted(shell, word);
        Str known;
        if (value_known_text(text, &known) && str_trim(known).len == 0)
            return outcome_of(shell, TRUTH_YES);
        Truth truth =
            arithmetic_truth(arithmetic_evaluate(shell, site_of(shell, word->span), text));
        return outcome_of(shell, truth);
    }
    Outcome test = run_condition(shell, node->test);
    return node->kind == SH_UNTIL ? outcome_negated(test) : test;
}

/* Runs the body from `entry`, and returns the state at the top of the next round. */
static State run_body(Shell *shell, Loop *loop, const State *entry)
{
    shell->state = *entry;
    loop->continued = (State){0};
    Outcome body = run_node(shell, loop->node->body);
    State end = outcome_state(shell, &body);
    shell->state = state_join(shell, &end, &loop->continued);
    if (loop->node->kind == SH_FOR_ARITH)
        arithmetic_expand(shell, &loop->node->words.items[2]);
    return shell->state;
}

/* A nested loop's counters start afresh on each pass of the outer ones, and settling them again
 * each time would cost passes to the power of the depth. */
static void recall_head(Shell *shell, const ShNode *node, State *head)
{
    const Value *earlier = table_get(shell->heads, node_key(shell, node));
    if (!earlier)
        return;
    State recalled = *head;
    recalled.variables = earlier->alts[0].pointer;
    *head = state_join(shell, head, &recalled);
}

/* Passes over the loop until one adds nothing. Returns the state after the body. */
static State settle(Shell *shell, Loop *loop, State head)
{
    Analysis *analysis = shell->analysis;
    bool was_summarising = shell->summarising, is_deep = shell->loop_depth > FRESH_LOOP_DEPTH;
    if (is_deep)
        recall_head(shell, loop->node, &head);
    shell->summarising = true;
    analysis->uncertain++;
    State broken = loop->broken, end;
    Outcome entry;
    for (unsigned pass = 0;; pass++) {
        const Table *files = analysis->files;
        shell->state = head;
        loop->broken = broken;
        entry = enter_round(shell, loop);
        end = run_body(shell, loop, &entry.ok);
        State again = end;
        again.output = head.output; /* one round's output stands for that of all */
        State next =
            pass < 2 ? state_join(shell, &head, &again) : state_widen(shell, &head, &again);
        bool wrote = pass == 0 && shell->loop_depth == 1 && analysis->files != files;
        if (state_settled(&head, &next) && !wrote)
            break;
        if (pass == LIMIT_SETTLING_PASSES) {
            Process process = shell_process(shell);
            emit_gap(analysis, &process, site_of(shell, loop->node->span), "budget",
                     STR("a loop changes its variables in too many ways to follow"));
            break;
        }
        head = next;
    }
    analysis->uncertain--;
    shell->summarising = was_summarising;
    if (is_deep)
        shell->heads = table_set(shell->arena, shell->heads, node_key(shell, loop->node),
                                 shell_pointer(shell, (void *)head.variables));
    State finished = loop->node->kind == SH_FOR ? head : entry.failed;
    if (end.reach >= finished.reach)
        finished.output = end.output;
    return finished;
}

static void loop_begin(Shell *shell, Loop *loop, const ShNode *node)
{
    *loop = (Loop){node, .outer = shell->loop};
    shell->loop = loop;
    shell->loop_depth++;
}

static Outcome loop_end(Shell *shell, const Loop *loop, const State *finished)
{
    shell->loop = loop->outer;
    if (--shell->loop_depth == 0)
        shell->heads = shell->listed = NULL;
    shell->state = state_join(shell, finished, &loop->broken);
    return outcome_of(shell, TRUTH_MAYBE);
}

/* A command that neither waits nor leaves the loop. */
static bool is_instant(const ShNode *node)
{
    Str name;
    return node->kind == SH_ARITH_COMMAND ||
           (node->kind == SH_SIMPLE &&
            (node->arguments.count == 0 || (word_is_plain(&node->arguments.items[0].word, &name) &&
                                            str_among(name, "echo printf : true let disown"))));
}

static bool only_spawns(const ShNode *body)
{
    if (body->background || body->kind != SH_SEQUENCE)
        return body->background;
    bool spawns = false;
    for (size_t i = 0; i < body->children.count; i++) {
        const ShNode *child = body->children.items[i];
        if (!child->background && !is_instant(child))
            return false;
        spawns |= child->background;
    }
    return spawns;
}

static bool is_read_command(const ShNode *test)
{
    while ((test->kind == SH_SEQUENCE || test->kind == SH_AND_OR) && test->children.count)
        test = test->children.items[0];
    Str name;
    return test->kind == SH_SIMPLE && test->arguments.count &&
           word_is_plain(&test->arguments.items[0].word, &name) && str_among(name, "read getopts");
}

/* How many rounds of a conditional loop may be followed one by one. */
static size_t rounds_allowed(const Shell *shell, const ShNode *node)
{
    size_t room = LIMIT_UNROLLED_ROUNDS / shell->rounds;
    bool consumes = node->test && is_read_command(node->test);
    return consumes || room < LIMIT_COUNTED_ROUNDS ? room : LIMIT_COUNTED_ROUNDS;
}

Outcome run_while(Shell *shell, const ShNode *node)
{
    Loop loop;
    loop_begin(shell, &loop, node);
    size_t outer_rounds = shell->rounds, allowed = rounds_allowed(shell, node);
    State head = shell->state;
    Reach reach = head.reach;
    for (size_t round = 0; allowed > 1 && round < allowed; round++) {
        shell->state = head;
        Outcome entry = enter_round(shell, &loop);
        if (round > 0 && entry.ok.reach < entry.failed.reach) {
            shell->rounds = outer_rounds;
            return loop_end(shell, &loop, &entry.failed);
        }
        if (entry.ok.reach <= entry.failed.reach)
            break;
        shell->rounds = outer_rounds * allowed;
        State end = run_body(shell, &loop, &entry.ok);
        bool progressed = !state_settled(&head, &end) || head.unread != end.unread;
        head = end;
        /* A loop that can leave by `break` is usually endless otherwise. */
        if (!progressed || end.reach < reach || (loop.broken.reach == reach && round > 0))
            break;
    }
    shell->rounds = outer_rounds;
    State finished = settle(shell, &loop, head);
    if (finished.reach < reach && only_spawns(node->body)) {
        Process process = shell_process(shell);
        emit_action(shell->analysis, &process, site_of(shell, node->span), STR("system.fork-bomb"),
                    NULL);
    }
    return loop_end(shell, &loop, &finished);
}

Outcome run_for_arithmetic(Shell *shell, const ShNode *node)
{
    arithmetic_expand(shell, &node->words.items[0]);
    return run_while(shell, node);
}

static bool stands_for_many(const Value *item)
{
    for (size_t i = 0; i < item->count; i++)
        if (!text_is_known(item->alts[i].text))
            return true;
    return false;
}

/* Joins as many of the items from `*at` on as one value can hold without loss. */
static const Value *take_group(Shell *shell, Values items, size_t *at)
{
    const Value *group = items.items[(*at)++];
    while (*at < items.count && group->count + items.items[*at]->count <= LIMIT_ALTERNATIVES / 4)
        group = value_join(shell->arena, group, items.items[(*at)++]);
    return group;
}

/* The loop's variable already holds the item, or the join of all would be carried around. */
static State settle_item(Shell *shell, Loop *loop, const State *head)
{
    shell->state = *head;
    return settle(shell, loop, enter_round(shell, loop).ok);
}

static State run_items(Shell *shell, Loop *loop, Fields fields)
{
    size_t outer_rounds = shell->rounds, count = fields.words.count;
    bool unrolled = count <= 1 || count <= LIMIT_UNROLLED_ROUNDS / outer_rounds;
    State head = shell->state;
    shell->rounds = unrolled ? outer_rounds * count : LIMIT_UNROLLED_ROUNDS;
    for (size_t at = 0; at < count;) {
        loop->item = unrolled ? fields.words.items[at++] : take_group(shell, fields.words, &at);
        shell->state = head;
        if (unrolled && !(fields.plural && stands_for_many(loop->item)) &&
            !text_has(loop->item->alts[0].text, HOLE_NUMBER)) {
            Outcome entry = enter_round(shell, loop);
            head = run_body(shell, loop, &entry.ok);
        } else {
            head = settle_item(shell, loop, &head);
        }
    }
    shell->rounds = outer_rounds;
    return head;
}

static Readings items_of(Shell *shell, const ShNode *node)
{
    Readings readings = {0};
    for (size_t i = 0; i < node->words.count; i++)
        readings_extend(shell, &readings, expand_word(shell, &node->words.items[i]));
    const Value *arguments = shell->state.arguments;
    for (size_t i = 0; !node->has_words && i < arguments->count; i++) {
        const Items *items = arguments->alts[i].items;
        PUSH(shell->arena, &readings, (Fields){array_words(shell, items), items->rest});
    }
    return readings;
}

/* Each distinct word of any reading, for when it is not certain which words there are. */
static Fields distinct_words(Shell *shell, Readings readings)
{
    Fields all = readings_flattened(shell, readings), distinct = {.plural = all.plural};
    const Table *seen = NULL;
    for (size_t i = 0; i < all.words.count; i++) {
        const Value *word = all.words.items[i];
        if (word->count == 1 && table_get(seen, word->alts[0].text))
            continue;
        seen = word->count == 1 ? table_set(shell->arena, seen, word->alts[0].text, word) : seen;
        PUSH(shell->arena, &distinct.words, word);
    }
    return distinct;
}

/* Any round may be skipped. With no items at all, the body is still analysed once. */
static State run_optional_items(Shell *shell, Loop *loop, Fields fields)
{
    State head = shell->state;
    size_t outer_rounds = shell->rounds;
    if (fields.words.count == 0) {
        State excluded = state_limited(head, REACH_EXCLUDED);
        loop->item = shell_hole(shell, HOLE_TEMP);
        settle_item(shell, loop, &excluded);
    }
    shell->rounds = LIMIT_UNROLLED_ROUNDS;
    for (size_t at = 0; at < fields.words.count;) {
        loop->item = take_group(shell, fields.words, &at);
        head = settle_item(shell, loop, &head);
    }
    shell->rounds = outer_rounds;
    return head;
}

Outcome run_for(Shell *shell, const ShNode *node)
{
    Readings readings = items_of(shell, node);
    Loop loop;
    loop_begin(shell, &loop, node);
    shell->decisions++;
    State finished = readings.count == 1 && readings.items[0].words.count
                         ? run_items(shell, &loop, readings.items[0])
                         : run_optional_items(shell, &loop, distinct_words(shell, readings));
    return loop_end(shell, &loop, &finished);
}
