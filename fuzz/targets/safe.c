/* Shell code, and then any more files for its project. The proof of `safe` stands apart from the
 * interpreter, so each is a check on the other. */
#include "support/disk.h"
#include "support/properties.h"

static void require_harmless(const Effect *effect)
{
    if (effect->kind == EFFECT_WRITE)
        REQUIRE(path_within(effect->path, STR("/tmp")) || path_within(effect->path, STR("/dev")));
    REQUIRE(effect->kind != EFFECT_DELETE && effect->kind != EFFECT_CHMOD);
    REQUIRE(effect->kind != EFFECT_CONNECT && effect->kind != EFFECT_LISTEN);
    REQUIRE(effect->kind != EFFECT_GAP && !effect->privileged && !effect->unsaved);
}

void fuzz(Arena *arena, Str input)
{
    disk_put(DISK_WORKSPACE "/.git/HEAD", STR("ref: refs/heads/main\n"));
    disk_put(DISK_WORKSPACE "/.git/config", STR("[core]\n\tbare = false\n"));
    disk_put(DISK_WORKSPACE "/.gitignore", STR(".env\n"));
    disk_put(DISK_WORKSPACE "/.env", STR("TOKEN=made-up\n"));
    disk_put(DISK_WORKSPACE "/README.md", STR("a\n"));
    disk_put(DISK_WORKSPACE "/src/app.py", STR("pass\n"));

    SessionOptions options = fuzz_session;
    options.prove_safe = true;
    Request request = {
        .code = disk_lay_out(arena, input), .language = LANG_BASH, .keep_effects = true};
    Report *report = engine_check(default_policy(), &options, &request);
    REQUIRE(report);
    if (report->safe) {
        REQUIRE(report->verdict == VERDICT_ALLOW && !report->findings.count);
        for (size_t i = 0; i < report->effects.count; i++)
            if (!report->effects.items[i].effect->guessed)
                require_harmless(report->effects.items[i].effect);
    }
    report_free(report);
}
