/* The recipes that make's goals lead to. Whatever could be out of date is taken to be. */

#include "base/limits.h"
#include "tasks/make/make.h"
#include "tasks/readers.h"
#include "value/edit.h"

typedef struct {
    Make make;
    const TaskRequest *request;
    bool found;
} MakeRun;

static StrVec recipe_environment(MakeRun *run)
{
    Make *make = &run->make;
    StrVec settings = {0}, given = run->request->variables;
    for (size_t i = 0; i < make->exported.count; i++) {
        Str name = make->exported.items[i];
        PUSH(make->arena, &settings, task_setting(make->arena, name, make_value(make, name)));
    }
    for (size_t i = 0; i < given.count; i++)
        PUSH(make->arena, &settings, given.items[i]);
    if (given.count)
        PUSH(make->arena, &settings,
             task_setting(make->arena, STR("MAKEFLAGS"), task_quoted(make->arena, given)));
    return settings;
}

static void run_recipe(MakeRun *run, const MakeRule *rule, const TaskPlace *caller)
{
    Make *make = &run->make;
    TaskCommand command = {
        .language = LANG_BASH, .folder = make->host->cwd, .environment = recipe_environment(run)};
    bool one_shell = task_get(make->targets, STR(".ONESHELL")) != NULL;
    Buf code = {make->arena};
    for (size_t i = 0; i < rule->recipe.count; i++) {
        make->place = rule->recipe.items[i].place;
        make->place.caller = caller;
        StrVec lines = text_lines(make->arena, make_expand(make, rule->recipe.items[i].text));
        for (size_t j = 0; j < lines.count; j++) {
            bool continues = code.len > 1 && code.ptr[code.len - 2] == '\\';
            Str line = lines.items[j],
                bare = text_strip(line, continues ? STR("\t") : STR("@-+ \t"), SIDE_LEFT);
            if (run->request->dry && !continues &&
                !text_has(str_slice(line, 0, line.len - bare.len), '+'))
                continue;
            command.place = code.len ? command.place : make->place;
            buf_format(&code, "%.*s\n", STR_ARG(bare));
            bool is_last = i + 1 == rule->recipe.count && j + 1 == lines.count;
            if (!is_last && (one_shell || str_ends(bare, STR("\\"))))
                continue;
            command.code = buf_str(&code);
            make->host->run(make->host, &command);
            code = (Buf){make->arena};
        }
    }
}

static void set_automatic(Make *make, Str name, Str stem, StrVec prerequisites)
{
    Str all = text_join(make->arena, prerequisites, STR(" ")), folder = path_parent(name);
    make_set(make, STR("@"), name);
    make_set(make, STR("@D"), folder.len ? folder : STR("."));
    make_set(make, STR("@F"), path_name(name));
    make_set(make, STR("*"), stem);
    make_set(make, STR("<"), prerequisites.count ? prerequisites.items[0] : (Str){0});
    make_set(make, STR("^"), all);
    make_set(make, STR("?"), all);
}

/* The pattern with the shortest stem. One that fits every name is only for goals. */
static MakeRule *pattern_rule_for(Make *make, Str name, bool is_goal)
{
    MakeRule *best = NULL;
    Str stem;
    budget_spend(make->host->budget, make->patterns.count);
    for (size_t i = 0; i < make->patterns.count; i++) {
        MakeRule *rule = make->patterns.items[i];
        if (rule->recipe.count && (is_goal || rule->pattern.len > 1) &&
            make_match(rule->pattern, name, &stem) &&
            (!best || rule->pattern.len > best->pattern.len))
            best = rule;
    }
    return best;
}

static bool has_recipe(MakeRules rules)
{
    for (size_t i = 0; i < rules.count; i++)
        if (rules.items[i]->recipe.count)
            return true;
    return false;
}

static void visit(MakeRun *run, Str name, const TaskPlace *caller);

/* Visits the rules' prerequisites, and returns them. */
static StrVec visit_prerequisites(MakeRun *run, MakeRules rules, Str name, const TaskPlace *caller,
                                  Str *stem)
{
    Arena *arena = run->make.arena;
    StrVec names = {0};
    for (size_t i = 0; i < rules.count; i++) {
        const MakeRule *rule = rules.items[i];
        bool has_stem = rule->pattern.len && make_match(rule->pattern, name, stem);
        TaskPlace place = {rule->place.file, rule->place.span, caller};
        for (size_t j = 0; j < rule->prerequisites.count; j++) {
            Str needed = rule->prerequisites.items[j];
            PUSH(arena, &names, has_stem ? make_fill(arena, needed, *stem) : needed);
            visit(run, names.items[names.count - 1], &place);
        }
    }
    return names;
}

static void visit(MakeRun *run, Str name, const TaskPlace *caller)
{
    Make *make = &run->make;
    TaskHost *host = make->host;
    MakeTarget *target = make_target(make, name);
    if (target->is_visited || !text_is_known(name))
        return;
    target->is_visited = true;
    MakeRule *fallback = has_recipe(target->rules) ? NULL : pattern_rule_for(make, name, !caller);
    /* A rule for a thousand objects does nothing to the last that it did not do to the first. */
    if (fallback && fallback->uses++ < LIMIT_PATTERN_RULE_USES)
        PUSH(make->arena, &target->rules, fallback);
    run->found |= target->rules.count > 0;

    budget_enter(host->budget);
    const Table *outer = make->variables;
    for (size_t i = 0; i < target->assignments.count; i++)
        make_assign(make, target->assignments.items[i], false);
    Str stem = {0};
    StrVec prerequisites = visit_prerequisites(run, target->rules, name, caller, &stem);
    if (has_recipe(target->rules) &&
        (target->is_phony || prerequisites.count ||
         !host->exists(host, path_resolve(make->arena, host->cwd, name)))) {
        set_automatic(make, name, stem, prerequisites);
        for (size_t i = 0; i < target->rules.count; i++)
            run_recipe(run, target->rules.items[i], caller);
    }
    make->variables = outer;
    budget_leave(host->budget);
}

static void read_and_run(MakeRun *run, const TaskFile *file)
{
    Make *make = &run->make;
    const TaskRequest *request = run->request;
    make_set(make, STR("CURDIR"), make->host->cwd);
    make_set(make, STR("MAKECMDGOALS"), text_join(make->arena, request->goals, STR(" ")));
    for (size_t i = 0; i < request->defaults.count; i++) {
        Str text = request->defaults.items[i], name = str_cut(&text, '=');
        make_set(make, name, task_variable(make->host, name, text));
    }
    for (size_t i = 0; i < request->variables.count; i++)
        make_assign(make, request->variables.items[i], true);
    for (size_t i = 0; i < request->texts.count; i++)
        make_read(make, arena_copy(make->arena, &(TaskFile){.text = request->texts.items[i]},
                                   sizeof(TaskFile)));
    if (file)
        make_read(make, file);

    Str chosen = make_value(make, STR(".DEFAULT_GOAL"));
    if (!request->goals.count)
        visit(run, chosen.len ? chosen : make->first_goal, NULL);
    for (size_t i = 0; i < request->goals.count; i++)
        visit(run, request->goals.items[i], NULL);
}

bool make_run(TaskHost *host, const TaskRequest *request)
{
    const TaskFile *file = task_file_in(host, host->cwd, request->files);
    if (!file && !request->texts.count)
        return false;
    /* Where a conditional hangs on what we cannot know, the makefile is read both ways. */
    MakeRun unequal = {{host, host->arena}, request},
            equal = {{host, host->arena, .guess = true}, request};
    read_and_run(&unequal, file);
    if (unequal.make.guessed)
        read_and_run(&equal, file);
    return unequal.found || equal.found;
}
