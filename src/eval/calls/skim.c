/* Past the limits on the project's modules, we still run what could matter, until the budget is
 * spent. To find that, modules are skimmed for words, without parsing: code may act if it has
 * one of the `harmful-words`, or leads to one by calling names that have one definition each, or
 * has one of the `acting-words` beside an absolute path or a URL. */
#include "eval/eval.h"
#include "model/files.h"
#include "policy/tables.h"
#include "value/path.h"

typedef enum { ACTS_NOT, ACTS_ITSELF, ACTS_FOR_CALLERS } Acting;

typedef struct Word {
    VEC(struct Word *) callers[2]; /* of it on its own, and after a dot */
    VEC(struct Word *) classes;    /* that have it as a method */
    VEC(Skimmed *) modules;        /* one for each definition */
    Acting listed, acts;
    bool is_method, has_acting_method;
} Word;

enum { WORDS, MODULES };

struct Skim {
    Store index;           /* of words and modules; only its slots' numbers are used */
    VEC(void *) by_slot;   /* NULL for a module that is missing */
    uint32_t lengths[128]; /* of the listed words' last parts, by first letter */
    VEC(Word *) pending;   /* those that act, whose callers have yet to be told */
};

static void *find(const Skim *skim, uint32_t kind, Str name)
{
    return skim->by_slot.items[store_find(&skim->index, kind, name)];
}

static void *keep(Machine *m, uint32_t kind, Str name, void *pointer)
{
    SlotId slot = store_find(&m->skim->index, kind, name);
    if (!slot) {
        slot = store_add(&m->skim->index, (Slot){.name = str_copy(m->arena, name), .id = kind});
        PUSH(m->arena, &m->skim->by_slot, NULL);
    }
    return m->skim->by_slot.items[slot] = pointer;
}

static Word *word_for(Machine *m, Str name)
{
    Word *word = find(m->skim, WORDS, name);
    return word ? word : keep(m, WORDS, name, NEW(m->arena, Word));
}

static void add_listed(Machine *m, Str list_name, Acting acting)
{
    const List *list = policy_list(m->analysis->policy, list_name);
    for (size_t i = 0; list && i < list->patterns.count; i++) {
        Str name = list->patterns.items[i].text, last = ev_last_name(name);
        word_for(m, name)->listed = acting;
        m->skim->lengths[str_at(last, 0) & 127] |= 1U << last.len % 32;
    }
}

static void mark(Machine *m, Word *word, Acting acting)
{
    if (acting > word->acts) {
        word->acts = acting;
        PUSH(m->arena, &m->skim->pending, word);
    }
}

static void tell_callers(Machine *m)
{
    while (m->skim->pending.count) {
        Word *word = m->skim->pending.items[--m->skim->pending.count];
        bool spreads = word->acts == ACTS_FOR_CALLERS && word->modules.count == 1;
        for (size_t dot = word->is_method; spreads && dot < COUNT_OF(word->callers); dot++) {
            budget_spend(m->budget, word->callers[dot].count / 8);
            while (word->callers[dot].count)
                mark(m, word->callers[dot].items[--word->callers[dot].count], word->acts);
        }
        for (size_t i = 0; word->acts == ACTS_FOR_CALLERS && i < word->classes.count; i++)
            word->classes.items[i]->has_acting_method = true;
    }
}

Word *ev_skim_definition(Machine *m, Skimmed *module, Str name, Str class)
{
    /* A constructor is called by the name of its class. */
    bool constructs = class.len && str_equal(name, m->semantics->constructor);
    Word *word = word_for(m, constructs ? class : name);
    if (!constructs)
        PUSH(m->arena, &word->modules, module);
    word->is_method |= class.len && !constructs;
    if (class.len && !constructs)
        PUSH(m->arena, &word->classes, word_for(m, class));
    return word;
}

static Acting listed_as(const Skim *skim, Str name)
{
    const Word *word = find(skim, WORDS, name);
    return word ? word->listed : ACTS_NOT;
}

static void note_call(Machine *m, Word *caller, Word *callee, bool has_dot)
{
    size_t count = callee->callers[has_dot].count;
    if (count == 0 && callee->acts)
        PUSH(m->arena, &m->skim->pending, callee);
    if (callee->modules.count <= 1 &&
        (count == 0 || callee->callers[has_dot].items[count - 1] != caller))
        PUSH(m->arena, &callee->callers[has_dot], caller);
}

static bool names_a_place(Str code)
{
    for (size_t at = 1; at < code.len; at++)
        if ((code.ptr[at] == '/' || code.ptr[at] == '~') &&
            text_has(STR("\"'`:"), code.ptr[at - 1]))
            return true;
    return false;
}

void ev_skim_alias(Machine *m, Skimmed *module, Str alias, Str name)
{
    enum { MOST = 16 };
    Str rest = name, first = str_cut(&rest, '.'), last = ev_last_name(name);
    const Skim *skim = m->skim;
    bool is_harmful = listed_as(skim, name) == ACTS_FOR_CALLERS ||
                      listed_as(skim, first) == ACTS_FOR_CALLERS ||
                      listed_as(skim, last) == ACTS_FOR_CALLERS;
    if (is_harmful && module->aliases.count < MOST)
        PUSH(m->arena, &module->aliases, str_copy(m->arena, alias));
    else if (is_harmful)
        mark(m, module->body, ACTS_ITSELF);
    else if (!str_equal(alias, last))
        note_call(m, ev_skim_definition(m, module, alias, (Str){0}), word_for(m, last), true);
}

void ev_skim_code(Machine *m, Skimmed *module, Word *owner, Str code)
{
    bool has_place = names_a_place(code);
    for (size_t at = 0, start = 0; at < code.len; at++) {
        if (!is_word(code.ptr[at]))
            continue;
        bool has_dot = at && code.ptr[at - 1] == '.';
        size_t qualified = has_dot ? start : at;
        for (start = at; at < code.len && is_word(code.ptr[at]);)
            at++;
        Str name = {code.ptr + start, at - start};
        if (m->skim->lengths[(int)name.ptr[0]] >> name.len % 32 & 1 &&
            !text_has(STR("\"'"), str_at(code, at))) {
            Acting acting = listed_as(m->skim, name);
            acting = acting ? acting : listed_as(m->skim, str_slice(code, qualified, at));
            if (acting > owner->acts && (acting == ACTS_FOR_CALLERS || has_place))
                mark(m, owner, acting);
        }
        for (size_t i = 0; !has_dot && i < module->aliases.count; i++)
            if (str_equal(name, module->aliases.items[i]))
                mark(m, owner, ACTS_FOR_CALLERS);
        if (str_at(code, at) == '(')
            note_call(m, owner, word_for(m, name), has_dot);
    }
}

static Skimmed *add_module(Machine *m, Str name, Str path, const Value *code)
{
    Skimmed *module = keep(m, MODULES, name, NEW(m->arena, Skimmed));
    *module = (Skimmed){name, path, NEW(m->arena, Word)};
    Str text = value_summary(m->arena, code);
    budget_spend_bytes(m->budget, text.len);
    mark(m, module->body, text_has(text, HOLE_LOST) ? ACTS_ITSELF : ACTS_NOT);
    if (m->semantics->outline)
        m->semantics->outline(m, module, text);
    else
        ev_skim_code(m, module, module->body, text);
    return module;
}

static Skimmed *find_module(Machine *m, Str name)
{
    const Skimmed *outer = find(m->skim, MODULES, ev_owner(name));
    /* Nothing lies within a module that is a file named after it. */
    bool is_within = outer && str_starts(path_name(outer->path),
                                         ev_qualify(m, ev_last_name(outer->name), STR("")));
    StrVec paths = is_within ? (StrVec){0} : m->semantics->module_paths(m, name);
    for (size_t i = 0; i < paths.count; i++) {
        const Value *code = files_load(m->analysis, paths.items[i]);
        if (code)
            return add_module(m, name, paths.items[i], code);
    }
    return keep(m, MODULES, name, NULL);
}

static Skimmed *skim_with_imports(Machine *m, Str name, Str path, const Value *code)
{
    if (!m->skim) {
        m->skim = NEW(m->arena, Skim);
        m->skim->index = (Store){m->arena, m->budget};
        PUSH(m->arena, &m->skim->by_slot, NULL);
        add_listed(m, STR("acting-words"), ACTS_ITSELF);
        add_listed(m, STR("harmful-words"), ACTS_FOR_CALLERS);
    }
    Skimmed *first = find(m->skim, MODULES, name);
    VEC(Skimmed *) pending = {0};
    if (!first)
        PUSH(m->arena, &pending, first = add_module(m, name, path, code));
    while (pending.count) {
        const Skimmed *module = pending.items[--pending.count];
        for (size_t i = 0; i < module->imports.count; i++) {
            Str imported = module->imports.items[i].name;
            Skimmed *found =
                store_find(&m->skim->index, MODULES, imported) ? NULL : find_module(m, imported);
            if (found)
                PUSH(m->arena, &pending, found);
        }
    }
    tell_callers(m);
    return first;
}

static const Value *module_value(Machine *m, const Skimmed *module)
{
    const Value *value = ev_get(m, m->modules, module->name);
    return value ? value : ev_run_module(m, module->name, module->path);
}

void ev_skim_import(Machine *m, Str name, Str path)
{
    const Value *code =
        m->skim && find(m->skim, MODULES, name) ? m->none : files_load(m->analysis, path);
    if (!code)
        return;
    VEC(Skimmed *) pending = {0};
    PUSH(m->arena, &pending, skim_with_imports(m, name, path, code));
    for (size_t next = 0; next < pending.count; next++) {
        Skimmed *module = pending.items[next];
        budget_spend(m->budget, 1);
        if (!module || module->is_imported)
            continue;
        module->is_imported = true;
        for (size_t i = 0; i < module->imports.count; i++)
            if (module->imports.items[i].is_at_top)
                PUSH(m->arena, &pending, find(m->skim, MODULES, module->imports.items[i].name));
    }
    /* Running one imports the others again, which are all marked by now, so they do not nest. */
    for (size_t i = pending.count; i-- > 0;)
        if (pending.items[i] && pending.items[i]->body->acts)
            module_value(m, pending.items[i]);
}

bool ev_skim_may_act(Machine *m, const Cell *function)
{
    const Source *source = function->function.unit->source;
    const Skimmed *module = skim_with_imports(m, ev_module_of(function->parent)->name, source->file,
                                              value_text(m->arena, source->text));
    bool constructs = str_equal(function->name, m->semantics->constructor);
    const Word *word = find(m->skim, WORDS, constructs ? function->parent->name : function->name);
    /* What the outline does not name is part of something that it does, which is being followed. */
    return !m->semantics->outline ? module->body->acts
           : word && word->modules.count
               ? word->acts
               : m->frame->function && function->parent->kind == CELL_SCOPE;
}

static const Value *resolve(Machine *m, Str name, unsigned hops)
{
    Str rest = name, top = str_cut(&rest, '.');
    const Skimmed *owner = NULL;

    for (size_t end = top.len; rest.len; end += 1 + str_cut(&rest, '.').len) {
        const Skimmed *module = find(m->skim, MODULES, str_slice(name, 0, end));
        owner = module ? module : owner;
    }
    const Word *word = owner ? find(m->skim, WORDS, ev_last_name(name)) : NULL;
    if (!word || !(word->acts || word->has_acting_method))
        return NULL;
    /* Which of several definitions is meant, the module says once it is run. */
    const Cell *module =
        ev_cell_of(module_value(m, word->modules.count != 1 ? owner : word->modules.items[0]));
    const Value *found = module ? ev_get(m, module, ev_last_name(name)) : NULL;
    /* A name leads on to a module that was skipped, and perhaps round in a circle. */
    const Alt *named =
        found && hops ? value_only(value_keep_kind(m->arena, found, ALT_NAME)) : NULL;
    return value_join(m->arena, found ? value_drop_kind(m->arena, found, ALT_NAME) : NULL,
                      named ? resolve(m, named->text, hops - 1) : NULL);
}

const Value *ev_skim_resolve(Machine *m, Str name)
{
    bool may_be_own = m->skim && !ev_is_muted(m);
    return may_be_own ? resolve(m, name, LIMIT_EVAL_MODULE_DEPTH) : NULL;
}

bool ev_has_acting_word(Machine *m, Str text)
{
    const Str names[] = {STR("harmful-words"), STR("acting-words"), STR("evaluating-words")};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const List *list = policy_list(m->analysis->policy, names[i]);
        for (size_t k = 0; list && k < list->patterns.count; k++) {
            budget_spend_bytes(m->budget, text.len);
            if (str_contains(text, ev_last_name(list->patterns.items[k].text)))
                return true;
        }
    }
    return false;
}
