#include "support.h"

#include "value/codec.h"
#include "value/host.h"
#include "value/items.h"
#include "value/path.h"
#include "value/table.h"

static const Value *text(const char *literal)
{
    return value_text(arena, str_of(literal));
}

/* The alternatives, separated by `|`. */
static Str shown(const Value *value)
{
    Buf out = {arena};
    value = value_as_text(arena, value);
    size_t count = 0;
    FOR_ALTS (alt, value)
        buf_format(&out, "%s%.*s", count++ ? "|" : "", STR_ARG(text_display(arena, alt->text)));
    return buf_str(&out);
}

TEST(joining_nothing_new_returns_the_same_value)
{
    const Value *both = value_join(arena, text("a"), text("b"));
    assert_str(shown(value_concat(arena, both, text("/x"))), "a/x|b/x");
    assert_ptr_equal(value_join(arena, both, text("a")), both);
}

TEST(too_many_alternatives_are_lost_not_dropped)
{
    const Value *numbered = NULL, *lettered = NULL;
    for (int i = 0; i <= LIMIT_ALTERNATIVES; i++) {
        numbered = value_join(arena, numbered, text(str_format(arena, "out/n%dx.txt", i * 7).ptr));
        lettered = value_join(arena, lettered, text(str_format(arena, "out/%c.txt", 'A' + i).ptr));
    }
    assert_str(shown(numbered), "out/n<number>x.txt");
    assert_str(shown(lettered), "out/<lost>.txt");
    assert_str(shown(value_join(arena, lettered, text("/etc"))), "/etc|out/<lost>.txt");
}

static uint32_t random_below(uint32_t *dice, uint32_t bound)
{
    *dice = *dice * 1664525 + 1013904223;
    return (*dice >> 8) % bound;
}

static const Value *random_text(uint32_t *dice, uint32_t variety)
{
    static const char *const starts[] = {"",  "out/", "/etc",  "/tmp/a", "rm -r ", "f",
                                         "/", "a/b/", "/usr/", "src/",   "ls ",    "../"};
    static const char *const ends[] = {"", ".txt", "x.c", "/y", "z.txt"};
    const char *start = starts[random_below(dice, variety)];
    const char *end = ends[random_below(dice, COUNT_OF(ends))];
    return text(str_format(arena, "%s%u%s", start, random_below(dice, 120), end).ptr);
}

static const Value *random_value(uint32_t *dice, uint32_t variety)
{
    if (random_below(dice, 8))
        return random_text(dice, variety);
    if (random_below(dice, 2))
        return value_number(arena, random_below(dice, 9));
    const Value *argv[] = {text(random_below(dice, 2) ? "rm" : "ls"), random_text(dice, variety)};
    return value_list(arena, argv, COUNT_OF(argv), NULL);
}

static const Value *joined_at_random(uint32_t *dice, const Value **values, uint32_t count)
{
    if (count == 1)
        return values[0];
    for (uint32_t i = count; i > 1; i--) {
        uint32_t other = random_below(dice, i);
        const Value *swapped = values[other];
        values[other] = values[i - 1];
        values[i - 1] = swapped;
    }
    uint32_t half = 1 + random_below(dice, count - 1);
    const Value *left = joined_at_random(dice, values, half);
    return value_join(arena, left, joined_at_random(dice, values + half, count - half));
}

TEST(the_order_of_joins_does_not_matter_even_past_the_limit)
{
    for (uint32_t seed = 0; seed < 300; seed++) {
        const Value *values[150];
        uint32_t dice = seed, count = 1 + random_below(&dice, COUNT_OF(values));
        for (uint32_t i = 0; i < count; i++)
            values[i] = random_value(&dice, 1 + seed % 12);
        const Value *all = value_join_all(arena, values, count);
        const Value *other = joined_at_random(&dice, values, count);
        assert_str(shown(other), shown(all).ptr);
        assert_true(value_equal(all, other));
        assert_true(all->count <= LIMIT_ALTERNATIVES);
        for (uint32_t i = 0; i < count; i++)
            assert_ptr_equal(value_join(arena, all, values[i]), all);
    }
}

static const Value *boxed(const Value *inner)
{
    const Table *attributes = table_set(arena, NULL, STR("text"), text("box"));
    return value_object(arena, STR("box"), table_set(arena, attributes, STR("in"), inner),
                        (Taint){0});
}

static const Value *unboxed(const Value *box)
{
    return table_get(alt_of(box).object->attributes, STR("in"));
}

TEST(objects_within_objects_merge_alike_either_way)
{
    const Value *a = boxed(boxed(text("build"))), *b = boxed(boxed(text("/etc")));
    assert_str(shown(unboxed(unboxed(value_join(arena, a, b)))), "/etc|build");
    assert_str(shown(unboxed(unboxed(value_join(arena, b, a)))), "/etc|build");
    alt_of(a).object->attributes = table_set(arena, alt_of(a).object->attributes, STR("in"), a);
    alt_of(b).object->attributes = table_set(arena, alt_of(b).object->attributes, STR("in"), b);
    const Value *both = value_widen(arena, a, b);
    assert_str(shown(unboxed(unboxed(unboxed(both)))), "<lost>");
    assert_ptr_equal(value_widen(arena, both, b), both);
}

TEST(private_values_and_lists_have_one_order)
{
    int first, second;
    const Value *a = value_of(arena, (Alt){ALT_PRIVATE, .pointer = &first});
    const Value *b = value_of(arena, (Alt){ALT_PRIVATE, .pointer = &second});
    const void *last = NULL;
    FOR_ALTS (alt, value_join(arena, b, a))
        last = alt->pointer;
    assert_ptr_equal(last, &second);

    const Value *x = value_list(arena, (const Value *[]){text("rm"), text("x")}, 2, NULL);
    const Value *y = value_list(arena, (const Value *[]){text("rm"), text("y")}, 2, NULL);
    const Value *z = value_list(arena, (const Value *[]){text("ls")}, 1, NULL);
    assert_true(value_equal(value_widen(arena, value_join(arena, x, y), z),
                            value_widen(arena, value_join(arena, y, x), z)));
}

TEST(text_is_cut_by_characters_and_stops_at_a_hole)
{
    Str open = STR("ab\xFA"
                   "cd");
    assert_str(text_slice(arena, STR("h\xC3\xA9llo"), (Slice){1, -1, 1, true, true}), "\xC3\xA9ll");
    assert_str(text_slice(arena, STR("hello"), (Slice){.step = -2}), "olh");
    assert_str(text_slice(arena, open, (Slice){0, 2, 1, true, true}), "ab");
    assert_str(text_slice(arena, open, (Slice){1, 9, 1, true, true}), "b\xFA");
    assert_str(text_slice(arena, open, (Slice){-3, 0, 1, true, false}), "\xFA"
                                                                        "cd");
    assert_str(text_join(arena, text_split(arena, STR("a,b,c"), STR(","), 1, SIDE_RIGHT), STR("|")),
               "a,b|c");
    assert_str(text_pad(arena, STR("a"), 4, STR("."), SIDE_BOTH), ".a..");
}

TEST(positions_after_a_plural_item_are_unsure)
{
    const Items *head =
        alt_of(value_list(arena, (const Value *[]){text("a")}, 1, text("many"))).items;
    const Items *tail = alt_of(value_list(arena, (const Value *[]){text("z")}, 1, NULL)).items;
    const Items *list = alt_of(list_concat(arena, head, tail, LIMIT_ITEMS)).items;
    assert_str(shown(list_at(arena, list, &(int64_t){0})), "a");
    assert_str(shown(list_at(arena, list, &(int64_t){1})), "many|z");
    assert_str(shown(list_at(arena, list, &(int64_t){-1})), "z");
    assert_null(list_at(arena, tail, &(int64_t){1}));
}

TEST(widening_settles)
{
    const Value *grown = text("a"), *counter = value_number(arena, 5);
    grown = value_widen(arena, grown, value_concat(arena, grown, text(" x")));
    assert_ptr_equal(value_widen(arena, grown, value_concat(arena, grown, text(" x"))), grown);
    counter = value_widen(arena, counter, value_number(arena, 6));
    assert_ptr_equal(value_widen(arena, counter, value_number(arena, 7)), counter);
}

TEST(containers_that_double_stay_small)
{
    const Value *list = text("x");
    for (int i = 0; i < 100; i++)
        list = value_list(arena, (const Value *[]){list, list}, 2, NULL);
    assert_true(alt_of(list).items->weight <= LIMIT_VALUE_WEIGHT);
    assert_true(alt_of(list).items->depth <= LIMIT_VALUE_DEPTH);
}

TEST(tables_know_their_folders_and_do_not_show_them)
{
    const Table *one = table_set(arena, NULL, STR("/a/b/c"), text("c"));
    const Table *both = table_join(arena, table_set(arena, NULL, STR("/d/e"), text("e")), one);
    assert_true(table_may_hold_below(both, STR("/a")) && table_may_hold_below(both, STR("/a/b")));
    assert_true(table_may_hold_below(both, STR("/d")));
    assert_false(table_may_hold_below(one, STR("/d")) || table_may_hold_below(one, STR("/a/b/c")));
    assert_null(table_get(both, STR("/a")));
    size_t count = 0;
    for (TableScan scan = {both}; table_next(&scan);)
        count++;
    assert_int_equal(count, 2);
}

TEST(tables_are_persistent_and_join_by_name)
{
    const Table *before = NULL;
    for (int i = 0; i < 500; i++)
        before = table_set(arena, before, str_format(arena, "v%d", i), value_number(arena, i));
    const Table *after = table_set(arena, before, STR("v7"), text("changed"));
    after = table_set(arena, table_set(arena, after, STR("v8"), NULL), STR("new"), text("n"));
    assert_str(shown(table_get(before, STR("v7"))), "7");
    assert_null(table_get(after, STR("v8")));

    const Table *joined = table_join(arena, before, after);
    assert_str(shown(table_get(joined, STR("v7"))), "7|changed");
    assert_str(shown(table_get(joined, STR("new"))), "n");
    assert_ptr_equal(table_join(arena, joined, after), joined);
}

TEST(paths_are_canonical)
{
    const char *cases[][2] = {
        {"a/./b//", "/w/a/b"},   {"../../../etc", "/etc"}, {"///usr/../lib", "/lib"},
        {"\xFA/x", "<input>/x"}, {"\xFC/..", "/w"},        {"a/\xFA/../b", "/w/a/<input>/../b"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_str(text_display(arena, path_resolve(arena, STR("/w"), str_of(cases[i][0]))),
                   cases[i][1]);
    assert_false(path_within(STR("/workspace-backup"), STR("/workspace")));
}

TEST(every_spelling_of_an_address_is_one_host)
{
    const char *urls[] = {
        "http://192.0.2.1/",
        "3221225985",
        "HTTP://0xC0000201:80/x",
        "http:/0300.0.02.1",
        "http://192.513",
        "http://192.0x.2.1",
        "http://a.example:b@192.0.2.1.?x",
        "http://[::FFFF:C000:201]",
        "http://[64:ff9b::192.0.2.1]:80",
        "http://%31%392.0.2.1",
        "http://\xEF\xBC\x91"
        "92\xE3\x80\x82"
        "0.2.1",
    };
    for (size_t i = 0; i < COUNT_OF(urls); i++)
        assert_str(url_parse(arena, str_of(urls[i])).host, "192.0.2.1");
    assert_str(url_parse(arena, STR("https://example.com/@192.0.2.1")).host, "example.com");
    assert_str(url_parse(arena, STR("me@example.com:2222")).port, "2222");
    assert_str(host_canonical(arena, STR("[2001:DB8:0:0::1%eth0]")), "2001:db8::1");
    assert_str(host_canonical(arena, STR("192.0.2.256")), "192.0.2.256");
    assert_str(host_canonical(arena, STR("192.0.2.1 .example")), "192.0.2.1 .example");
}

TEST(decoding_cannot_forge_a_hole)
{
    Str decoded;
    assert_true(codec_decode(arena, RADIX_16, STR("61fc62"), &decoded));
    assert_str(text_from_bytes(arena, decoded), "a?b");
    assert_str(codec_unescape(arena, STR("\\xfc\\374\\101\\n"), ESCAPES_C), "??A\n");
    assert_true(codec_decode(arena, RADIX_64, codec_base64_encode(arena, STR("hello")), &decoded));
    assert_str(decoded, "hello");
    assert_false(codec_decode(arena, RADIX_64, STR("aGVs\xFA"), &decoded));
}

TEST(only_a_star_matches_a_hole)
{
    assert_true(text_matches(STR("a\xFA.txt"), STR("[a-c]*.t?t")));
    assert_false(text_matches(STR("\xFA"), STR("?")));
    assert_false(text_matches(STR("b"), STR("[!a-c]")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ARENA_TEST(joining_nothing_new_returns_the_same_value),
        ARENA_TEST(too_many_alternatives_are_lost_not_dropped),
        ARENA_TEST(the_order_of_joins_does_not_matter_even_past_the_limit),
        ARENA_TEST(objects_within_objects_merge_alike_either_way),
        ARENA_TEST(private_values_and_lists_have_one_order),
        ARENA_TEST(text_is_cut_by_characters_and_stops_at_a_hole),
        ARENA_TEST(positions_after_a_plural_item_are_unsure),
        ARENA_TEST(widening_settles),

        ARENA_TEST(containers_that_double_stay_small),
        ARENA_TEST(tables_are_persistent_and_join_by_name),
        ARENA_TEST(tables_know_their_folders_and_do_not_show_them),
        ARENA_TEST(paths_are_canonical),
        ARENA_TEST(every_spelling_of_an_address_is_one_host),
        ARENA_TEST(decoding_cannot_forge_a_hole),
        ARENA_TEST(only_a_star_matches_a_hole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
