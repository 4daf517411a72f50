/* A hash index from names to slots, and a copy-on-write radix tree from slots to values. */
#include "eval/heap/store.h"

enum { BITS = 4, WIDTH = 1 << BITS, MOST_SLOTS = 1 << 20, FIRST_INDEX_SIZE = 128 };

/* A node is only as high as its slots need, and stands for its parent's first ones. */
struct StoreNode {
    uint32_t epoch, shift; /* each kid has 1 << shift slots */
    union {
        StoreNode *kids[WIDTH];
        const Value *values[WIDTH];
    };
};

static uint32_t hash_of(uint32_t id, Str name)
{
    return (str_hash(name) + id) * 0x9E3779B97F4A7C15U >> 32;
}

SlotId store_find(const Store *store, uint32_t id, Str name)
{
    if (store->index_size == 0)
        return 0;
    uint32_t hash = hash_of(id, name);
    for (size_t probes = 0;; probes++) {
        SlotId found = store->index[(hash + probes) & (store->index_size - 1)];
        const Slot *slot = &store->slots.items[found];
        if (!found || (slot->hash == hash && slot->id == id && str_equal(slot->name, name))) {
            budget_spend(store->budget, probes / 8); /* names can be chosen to collide */
            return found;
        }
    }
}

static void index_slot(Store *store, SlotId slot)
{
    size_t at = store->slots.items[slot].hash;
    while (store->index[at & (store->index_size - 1)])
        at++;
    store->index[at & (store->index_size - 1)] = slot;
}

SlotId store_add(Store *store, Slot slot)
{
    if (store->slots.count == 0)
        PUSH(store->arena, &store->slots, (Slot){0});
    if (store->slots.count == MOST_SLOTS)
        budget_fail(store->budget, "the code has too many variables to analyse");
    if (store->slots.count * 2 > store->index_size) {
        size_t size = store->index_size ? store->index_size * 4 : FIRST_INDEX_SIZE;
        store->index = NEW_ARRAY(store->arena, SlotId, size);
        store->index_size = size;
        for (SlotId old = 1; old < store->slots.count; old++)
            index_slot(store, old);
    }
    slot.hash = hash_of(slot.id, slot.name);
    PUSH(store->arena, &store->slots, slot);
    index_slot(store, store->slots.count - 1);
    return store->slots.count - 1;
}

const Value *store_get(const StoreNode *root, SlotId slot)
{
    for (const StoreNode *node = root; node && slot >> node->shift < WIDTH;) {
        if (node->shift == 0)
            return node->values[slot];
        SlotId kid = slot >> node->shift;
        slot -= kid << node->shift;
        node = node->kids[kid];
    }
    return NULL;
}

void store_set(Store *store, SlotId slot, const Value *value)
{
    for (StoreNode **link = &store->root;;) {
        StoreNode *node = *link;
        if (!node || slot >> node->shift >= WIDTH) {
            node = NEW(store->arena, StoreNode);
            node->kids[0] = *link;
            while (slot >> node->shift >= WIDTH)
                node->shift += BITS;
        } else if (node->epoch != store->epoch) {
            node = arena_copy(store->arena, node, sizeof *node);
        }
        node->epoch = store->epoch;
        *link = node;
        if (node->shift == 0) {
            node->values[slot] = value;
            return;
        }
        link = &node->kids[slot >> node->shift];
        slot &= (1U << node->shift) - 1;
    }
}

StoreNode *store_snapshot(Store *store)
{
    store->epoch++;
    return store->root;
}

typedef struct {
    Store *store;
    StoreMerge *decide;
    void *context;
} Merging;

static StoreNode *merge_nodes(const Merging *merge, StoreNode *a, StoreNode *b, SlotId first)
{
    if (a == b)
        return a;
    budget_spend(merge->store->budget, 1);
    uint32_t shift = !b || (a && a->shift > b->shift) ? a->shift : b->shift;
    StoreNode raised = {0, shift, {{a && a->shift == shift ? b : a}}};
    const StoreNode *left = a && a->shift == shift ? a : &raised;
    const StoreNode *right = b && b->shift == shift ? b : &raised;
    StoreNode merged = *left;
    bool is_left = true, is_right = true;
    for (unsigned i = 0; i < WIDTH; i++) {
        SlotId slot = first + (i << shift);
        if (left->kids[i] == right->kids[i])
            continue;
        if (shift > 0)
            merged.kids[i] = merge_nodes(merge, left->kids[i], right->kids[i], slot);
        else
            merged.values[i] =
                merge->decide(merge->context, slot, left->values[i], right->values[i]);
        is_left &= merged.kids[i] == left->kids[i];
        is_right &= merged.kids[i] == right->kids[i];
    }
    if (is_left || is_right)
        return is_right ? b : a;
    merged.epoch = merge->store->epoch - 1;
    return arena_copy(merge->store->arena, &merged, sizeof merged);
}

StoreNode *store_merge(Store *store, StoreNode *a, StoreNode *b, StoreMerge *merge, void *context)
{
    return merge_nodes(&(Merging){store, merge, context}, a, b, 0);
}
