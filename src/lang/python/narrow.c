/* What a test tells us about variables on each side of it. */
#include "lang/python/interpret.h"

SlotId py_slot_of(Machine *m, const PyNode *node)
{
    if (node->kind == PY_WALRUS)
        node = node->kids[0];
    if (node->kind == PY_NAME)
        return py_resolve(m, node->text);
    if (node->kind != PY_ATTRIBUTE || node->kids[0]->kind != PY_NAME)
        return 0;
    SlotId holder = py_resolve(m, node->kids[0]->text);
    const Cell *instance =
        holder ? py_as_cell(store_get(m->store.root, holder), CELL_INSTANCE) : NULL;
    SlotId slot = instance ? store_find(&m->store, instance->id, node->text) : 0;
    return slot && store_get(m->store.root, slot) ? slot : 0;
}

/* Whether an alternative passes a test. */
typedef Truth Test(Machine *m, Alt alt, const PyNode *operand);

static const Value *where(Machine *m, const Value *value, Test *test, const PyNode *operand,
                          bool outcome)
{
    Truth excluded = outcome ? TRUTH_NO : TRUTH_YES;
    Alt kept[LIMIT_ALTERNATIVES];
    size_t count = 0;
    if (value->count > COUNT_OF(kept) || value == m->nothing)
        return value;
    for (size_t i = 0; i < value->count; i++)
        if (test(m, value->alts[i], operand) != excluded)
            kept[count++] = value->alts[i];
    if (count == 0 || count == value->count)
        return count ? value : NULL;
    Value *narrowed = value_new(m->arena, value, count);
    memcpy(narrowed->alts, kept, count * sizeof *kept);
    return narrowed;
}

/* Numbers are left alone: they are flags and counters, and both arms are always taken on those. */
static Truth is_true(Machine *m, Alt alt, const PyNode *operand)
{
    (void)m, (void)operand;
    if (alt.kind == ALT_NONE || (alt.kind == ALT_TEXT && alt.text.len == 0))
        return TRUTH_NO;
    bool has_literal = alt.kind == ALT_TEXT && !text_is_unknown(alt.text) &&
                       (alt.text.len > 1 || alt.text.ptr[0] != HOLE_NUMBER);
    bool is_path = alt.kind == ALT_OBJECT && str_is(alt.object->type, "pathlib.Path");
    return has_literal || is_path ? TRUTH_YES : TRUTH_MAYBE;
}

static Truth is_none(Machine *m, Alt alt, const PyNode *operand)
{
    (void)m, (void)operand;
    if (alt.kind == ALT_NONE)
        return TRUTH_YES;
    /* A model's result is often None when it finds nothing, though the model does not say so. */
    bool certain = alt.kind == ALT_NUMBER || alt.kind == ALT_LIST || alt.kind == ALT_PRIVATE ||
                   is_true(m, alt, NULL) == TRUTH_YES;
    return certain ? TRUTH_NO : TRUTH_MAYBE;
}

static Truth is_equal(Machine *m, Alt alt, const PyNode *operand)
{
    (void)m;
    if (alt.kind != ALT_TEXT || !text_is_known(alt.text) || !text_is_known(operand->text))
        return TRUTH_MAYBE;
    return str_equal(alt.text, operand->text) ? TRUTH_YES : TRUTH_NO;
}

/* `call` is `x.startswith("…")` or `x.endswith("…")`. */
static Truth has_affix(Machine *m, Alt alt, const PyNode *call)
{
    (void)m;
    Str affix = call->kids[1]->text;
    if (alt.kind != ALT_TEXT || !text_is_known(alt.text) || !text_is_known(affix))
        return TRUTH_MAYBE;
    bool has = (str_is(call->kids[0]->text, "startswith") ? str_starts : str_ends)(alt.text, affix);
    return has ? TRUTH_YES : TRUTH_NO;
}

/* `collection` is spelt out, or is a variable. */
static Truth is_member(Machine *m, Alt alt, const PyNode *collection)
{
    if (alt.kind != ALT_TEXT || !text_is_known(alt.text))
        return TRUTH_MAYBE;
    SlotId slot = py_slot_of(m, collection);
    bool is_spelt =
        collection->kind == PY_TUPLE || collection->kind == PY_LIST || collection->kind == PY_SET;
    for (size_t i = 0; is_spelt && i < collection->count; i++)
        if (collection->kids[i]->kind == PY_STRING &&
            str_equal(collection->kids[i]->text, alt.text))
            return TRUTH_YES;
    /* Only a constant: a variable that holds a list may hold what a loop has put there. */
    bool is_constant = slot && collection->text.len && !(collection->text.ptr[0] & 0x20);
    const Value *held =
        is_constant ? py_contents(m, (Site){0}, store_get(m->store.root, slot)) : m->none;
    const Items *items =
        held->count == 1 && held->alts[0].kind == ALT_LIST ? held->alts[0].items : NULL;
    for (size_t i = 0; items && i < items->count; i++)
        if (!items->items[i]->plural && items->items[i]->count == 1 &&
            alt_equal(items->items[i]->alts[0], alt))
            return TRUTH_YES;
    return TRUTH_MAYBE;
}

/* Decides only what code asks before it runs a command: is this text, or a list? */
static Truth is_instance(Machine *m, Alt alt, const PyNode *type)
{
    if (type->kind == PY_TUPLE) {
        Truth best = TRUTH_NO;
        for (size_t i = 0; i < type->count; i++) {
            Truth truth =
                type->kids[i]->kind == PY_TUPLE ? TRUTH_MAYBE : is_instance(m, alt, type->kids[i]);
            best = truth > best ? truth : best;
        }
        return best;
    }
    if (type->kind != PY_NAME || py_resolve(m, type->text))
        return TRUTH_MAYBE;
    const Cell *cell = alt.kind == ALT_PRIVATE ? alt.pointer : NULL;
    const Value *contents = cell && cell->kind == CELL_CONTAINER ? py_get(m, cell, STR("")) : NULL;
    bool is_text = alt.kind == ALT_TEXT && is_true(m, alt, NULL) == TRUTH_YES;
    bool is_list = contents && contents->count == 1 && contents->alts[0].kind == ALT_LIST;
    bool is_other = alt.kind == ALT_LIST || alt.kind == ALT_NONE;
    if (str_is(type->text, "str"))
        return is_text ? TRUTH_YES : is_list || is_other ? TRUTH_NO : TRUTH_MAYBE;
    if (str_is(type->text, "list") && is_list && !cell->container.is_set)
        return TRUTH_YES;
    return is_text && str_among(type->text, "list tuple dict set") ? TRUTH_NO : TRUTH_MAYBE;
}

const Value *py_where_truth(Machine *m, const Value *value, bool truth)
{
    return where(m, value, is_true, NULL, truth);
}

static void narrow(Machine *m, const PyNode *subject, Test *test, const PyNode *operand,
                   bool outcome)
{
    SlotId slot = py_slot_of(m, subject);
    if (!slot)
        return;
    const Value *value = store_get(m->store.root, slot);
    const Value *narrowed = where(m, value, test, operand, outcome);
    /* A test of text spares the variable, but never rules the arm out: the text may be only a
     * default. Where it says what the text must be, that is what the arm sees. */
    bool is_textual = test == is_equal || test == has_affix || test == is_member;
    if (!narrowed && outcome && test == is_equal)
        narrowed = value_text(m->arena, operand->text);
    if (narrowed == value)
        return;
    bool goes_on = !narrowed && is_textual;
    store_set(&m->store, slot, narrowed ? narrowed : m->nothing);
    m->live &= narrowed || goes_on;
}

static void assume_comparison(Machine *m, const PyNode *test, bool outcome)
{
    if (test->count == 2 && (str_is(test->text, "in") || str_is(test->text, "not in")))
        narrow(m, test->kids[0], is_member, test->kids[1], outcome == str_is(test->text, "in"));
    if (test->count != 2 || !(str_among(test->text, "is == !=") || str_is(test->text, "is not")))
        return;
    bool same = outcome == str_among(test->text, "is ==");
    if (test->kids[1]->kind == PY_NONE)
        narrow(m, test->kids[0], is_none, NULL, same);
    else if (test->kids[1]->kind == PY_STRING && test->text.ptr[0] != 'i')
        narrow(m, test->kids[0], is_equal, test->kids[1], same);
}

void py_assume(Machine *m, const PyNode *test, bool outcome)
{
    budget_enter(m->budget);
    if (test->kind == PY_NOT) {
        py_assume(m, test->kids[0], !outcome);
    } else if (test->kind == PY_BOOLEAN) {
        for (size_t i = 0; outcome == str_is(test->text, "and") && i < test->count; i++)
            py_assume(m, test->kids[i], outcome);
    } else if (test->kind == PY_COMPARE) {
        assume_comparison(m, test, outcome);
    } else if (test->kind != PY_CALL) {
        narrow(m, test, is_true, NULL, outcome);
    } else if (test->count == 2 && test->kids[0]->kind == PY_ATTRIBUTE &&
               test->kids[1]->kind == PY_STRING &&
               str_among(test->kids[0]->text, "startswith endswith")) {
        narrow(m, test->kids[0]->kids[0], has_affix, test, outcome);
    } else if (test->count == 3 && test->kids[0]->kind == PY_NAME &&
               str_is(test->kids[0]->text, "isinstance") && !py_resolve(m, STR("isinstance"))) {
        narrow(m, test->kids[1], is_instance, test->kids[2], outcome);
    }
    budget_leave(m->budget);
}

/* Whether the test reads something that the loop over the listing has set. */
static bool depends_on_entry(Machine *m, const PyNode *node)
{
    if (node->kind == PY_NAME) {
        SlotId slot = py_resolve(m, node->text);
        const Value *value = slot ? store_get(m->store.root, slot) : NULL;
        return value && value->alts[0].kind != ALT_NUMBER &&
               value != store_get(m->listing.store, slot);
    }
    /* Every entry exists, so asking chooses none. */
    if (node->kind == PY_ATTRIBUTE || node->kind == PY_CALL) {
        const PyNode *callee = node->kind == PY_CALL ? node->kids[0] : node;
        if (str_among(callee->text, "exists lexists"))
            return false;
    }
    budget_enter(m->budget);
    bool depends = false;
    for (size_t i = 0; i < node->count && !depends; i++)
        depends = node->kids[i] && depends_on_entry(m, node->kids[i]);
    budget_leave(m->budget);
    return depends;
}

Picks py_find_picks(Machine *m, const PyNode *test)
{
    Picks picks = {0};
    if (!m->listing.reached || !depends_on_entry(m, test))
        return picks;
    for (const Cell *scope = m->frame->scope; scope; scope = scope->parent) {
        for (SlotId slot = scope->last_slot; slot; slot = m->store.slots.items[slot].previous) {
            budget_spend(m->budget, slot % 4 == 0);
            const Value *value = store_get(m->store.root, slot);
            if (value && value != store_get(m->listing.store, slot) && py_is_listed(value))
                PUSH(m->arena, &picks, (Write){slot, value});
        }
    }
    return picks;
}

void py_apply_picks(Machine *m, Picks *picks)
{
    for (size_t i = 0; i < picks->count; i++)
        store_set(&m->store, picks->items[i].slot, py_pick(m, picks->items[i].value));
}

void py_undo_picks(Machine *m, const Picks *picks)
{
    for (size_t i = 0; i < picks->count; i++) {
        Write pick = picks->items[i];
        store_set(&m->store, pick.slot,
                  value_join(m->arena, pick.value, store_get(m->store.root, pick.slot)));
    }
}
