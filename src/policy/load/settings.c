/* The keys of a policy that are not about rules: `mode`, `doubt`, `sandbox`, `log` and `tools`. */
#include <inttypes.h>

#include "base/limits.h"
#include "policy/load/builder.h"
#include "policy/yaml/write.h"
#include "value/host.h"

const RunLimits default_run_limits = {
    .milliseconds = 60000,
    .cores = 4,
    .memory = 512 * MIB,
    .processes = 64,
    .disk = 256 * MIB,
    .open_files = 1024,
    .output = 1 * MIB,
    .artifacts = 1000,
    .artifact_bytes = 128 * MIB,
};

_Static_assert(sizeof(RunLimits) == sizeof default_run_limits.all, "each limit has a key");

const struct RunLimitKey run_limit_keys[] = {
    {"seconds", QUANTITY_DURATION},
    {"task_seconds", QUANTITY_DURATION},
    {"cpu_seconds", QUANTITY_DURATION},
    {"cores", QUANTITY_COUNT},
    {"memory", QUANTITY_SIZE},
    {"processes", QUANTITY_COUNT},
    {"disk", QUANTITY_SIZE},
    {"open_files", QUANTITY_COUNT},
    {"output", QUANTITY_SIZE},
    {"artifacts", QUANTITY_COUNT},
    {"artifact_bytes", QUANTITY_SIZE},
};

/* Whether the setting takes effect; if it does, records where it came from. */
static bool accept(Builder *builder, const char *key, const Node *value, bool tightens)
{
    if (!tightens && !builder_may_loosen(builder, value, "'%s'", key))
        return false;
    Buf text = {builder->loader.arena};
    yaml_put_node(&text, value);
    builder_record(builder, value, str_of(key), buf_str(&text));
    return true;
}

static uint64_t load_quantity(Loader *loader, const Node *node, Quantity quantity)
{
    static const char *const examples[] = {"a whole number", "a size such as 512M",
                                           "a time such as 30, 0.5 or 2m"};
    Str text = node_text(loader, node);
    uint64_t amount = 0;
    int64_t count = 0;
    bool valid = quantity == QUANTITY_SIZE       ? parse_size(text, &amount)
                 : quantity == QUANTITY_DURATION ? parse_duration(text, &amount)
                                                 : str_to_int(text, &count) && count >= 0;
    amount += (uint64_t)count;
    if (!valid || amount == 0)
        loader_fail(loader, node, "expected %s, above zero, not '%.*s'", examples[quantity],
                    STR_ARG(text));
    return amount;
}

/* A relative path starts from the folder of the file that names it. */
Str path_load(Builder *builder, const Node *node)
{
    Arena *arena = builder->loader.arena;
    Str text = node_text(&builder->loader, node);
    if (!text.len || text_has(text, '\0'))
        loader_fail(&builder->loader, node, "expected a path");
    return str_copy(arena, path_resolve(arena, path_parent(node->file),
                                        path_expand_user(arena, builder->home, text)));
}

static void apply_limits(Builder *builder, const Node *limits)
{
    Loader *loader = &builder->loader;
    RunLimits *set = &builder->policy->settings.sandbox.limits;
    Buf keys = {loader->arena};
    for (size_t i = 0; i < RUN_LIMIT_COUNT; i++)
        buf_format(&keys, "%s ", run_limit_keys[i].key);
    node_expect_keys(loader, limits, buf_str(&keys).ptr);
    for (size_t i = 0; i < RUN_LIMIT_COUNT; i++) {
        const Node *node = node_get(limits, run_limit_keys[i].key);
        if (!node)
            continue;
        uint64_t wanted = load_quantity(loader, node, run_limit_keys[i].quantity);
        uint64_t current = set->all[i] ? set->all[i] : default_run_limits.all[i];
        Str key = str_concat(loader->arena, STR("sandbox.limits."), str_of(run_limit_keys[i].key));
        if (accept(builder, key.ptr, node, !current || wanted <= current))
            set->all[i] = wanted;
    }
}

/* The sandbox has the last word on grants. These are the slips that are plain on any machine. */
static Str load_grant(Builder *builder, const Node *node, const StrVec *grants)
{
    Loader *loader = &builder->loader;
    const SandboxSettings *sandbox = &builder->policy->settings.sandbox;
    if (grants == &sandbox->read)
        return path_load(builder, node);
    Str text = node_text(loader, node);
    if (grants == &sandbox->hosts && text_has(text, '/'))
        loader_fail(loader, node, "expected HOST or HOST:PORT, such as '%.*s'",
                    STR_ARG(url_parse(loader->arena, text).host));
    if (grants == &sandbox->env && text_has(text, '='))
        loader_fail(loader, node, "give only a variable's name; its value is the environment's");
    return text;
}

/* A list of grants replaces the one below it, so a part of that one tightens. */
static void apply_grants(Builder *builder, const char *key, const Node *node, StrVec *grants)
{
    if (!node)
        return;
    StrVec wanted = {0};
    bool narrower = true;
    for (size_t i = 0; i < node_count(node); i++) {
        Str grant = load_grant(builder, node_item(node, i), grants);
        bool granted = false;
        for (size_t k = 0; k < grants->count; k++)
            granted |= str_equal(grants->items[k], grant);
        narrower &= granted;
        PUSH(builder->loader.arena, &wanted, grant);
    }
    if (accept(builder, key, node, narrower))
        *grants = wanted;
}

static void apply_path(Builder *builder, const char *key, const Node *node, Str *setting)
{
    Str path = node ? path_load(builder, node) : (Str){0};
    if (node && accept(builder, key, node, str_equal(path, *setting)))
        *setting = path;
}

static void apply_sandbox(Builder *builder, const Node *node)
{
    Loader *loader = &builder->loader;
    SandboxSettings *sandbox = &builder->policy->settings.sandbox;
    node_expect_keys(loader, node, "hosts read env write rootfs python noexec_tmp limits");
    apply_grants(builder, "sandbox.hosts", node_get(node, "hosts"), &sandbox->hosts);
    apply_grants(builder, "sandbox.read", node_get(node, "read"), &sandbox->read);
    apply_grants(builder, "sandbox.env", node_get(node, "env"), &sandbox->env);
    apply_path(builder, "sandbox.write", node_get(node, "write"), &sandbox->write);
    apply_path(builder, "sandbox.rootfs", node_get(node, "rootfs"), &sandbox->rootfs);

    const Node *python = node_get(node, "python"), *noexec = node_get(node, "noexec_tmp");
    if (python && text_has(node_text(loader, python), '/'))
        apply_path(builder, "sandbox.python", python, &sandbox->python);
    else if (python && accept(builder, "sandbox.python", python, false))
        sandbox->python = python->text;
    if (noexec && accept(builder, "sandbox.noexec_tmp", noexec,
                         node_bool(loader, noexec) || !sandbox->noexec_tmp))
        sandbox->noexec_tmp = node_bool(loader, noexec);
    if (node_get(node, "limits"))
        apply_limits(builder, node_get(node, "limits"));
}

static void apply_log(Builder *builder, const Node *node)
{
    Loader *loader = &builder->loader;
    LogSettings *log = &builder->policy->settings.log;
    node_expect_keys(loader, node, "path rotate keep required allowed");
    apply_path(builder, "log.path", node_get(node, "path"), &log->path);

    /* Smaller files, or fewer, would lose records. */
    const Node *rotate = node_get(node, "rotate"), *keep = node_get(node, "keep");
    uint64_t bytes = rotate ? load_quantity(loader, rotate, QUANTITY_SIZE) : 0;
    if (rotate && accept(builder, "log.rotate", rotate, false))
        log->rotate_bytes = bytes;
    uint64_t files =
        keep && !str_is(keep->text, "0") ? load_quantity(loader, keep, QUANTITY_COUNT) : 0;
    if (keep && accept(builder, "log.keep", keep, files == 0))
        log->keep = files;
    const Node *required = node_get(node, "required");
    if (required &&
        accept(builder, "log.required", required, node_bool(loader, required) || log->optional))
        log->optional = !node_bool(loader, required);
    const Node *allowed = node_get(node, "allowed");
    if (allowed &&
        accept(builder, "log.allowed", allowed, node_bool(loader, allowed) || !log->allowed))
        log->allowed = node_bool(loader, allowed);
}

/* A mapping could point a known tool at a harmless argument, so none is a tightening. */
static void apply_tools(Builder *builder, const Node *tools)
{
    Loader *loader = &builder->loader;
    PolicySettings *settings = &builder->policy->settings;
    node_expect_mapping(loader, tools);
    for (size_t i = 0; tools && i < tools->pairs.count; i++) {
        const Node *node = tools->pairs.items[i].value;
        node_expect_keys(loader, node, "language argument");
        ToolMapping tool = {
            .name = tools->pairs.items[i].key->text,
            .argument = node_text(loader, node_require(loader, node, "argument")),
            .language =
                node_language(loader, node_require(loader, node, "language"), language_is_analysed),
        };
        if (!accept(builder, str_concat(loader->arena, STR("tools."), tool.name).ptr, node, false))
            continue;
        size_t at = 0;
        while (at < settings->tools.count && !str_equal(settings->tools.items[at].name, tool.name))
            at++;
        if (at == settings->tools.count)
            PUSH(loader->arena, &settings->tools, tool);
        settings->tools.items[at] = tool;
    }
}

static bool softens_doubt(const Policy *policy, Action doubt)
{
    Policy changed = *policy;
    changed.doubt = doubt;
    for (size_t i = 0; i < policy->rules.count; i++) {
        const RuleUse *use = &policy->rules.items[i];
        for (int sure = 0; sure <= 1; sure++)
            if (rule_action(&changed, use, sure, true) > rule_action(policy, use, sure, true))
                return true;
    }
    return false;
}

void settings_apply(Builder *builder, const Node *file)
{
    Loader *loader = &builder->loader;
    Policy *policy = builder->policy;
    const Node *mode = node_get(file, "mode"), *doubt = node_get(file, "doubt");
    bool observe = mode && node_choice(loader, mode, "mode", "enforce observe");
    bool takes_mode =
        mode && (!observe || policy->settings.observe ||
                 builder_may_loosen(builder, mode, "'mode: observe', and is still enforcing,"));
    if (takes_mode && accept(builder, "mode", mode, true))
        policy->settings.observe = observe;
    if (doubt) {
        Action action = (Action)node_choice(loader, doubt, "action", "deny ask warn");
        if (accept(builder, "doubt", doubt, !softens_doubt(policy, action)))
            policy->doubt = action;
    }
    apply_sandbox(builder, node_get(file, "sandbox"));
    apply_log(builder, node_get(file, "log"));
    apply_tools(builder, node_get(file, "tools"));
}

static Str describe_limit(Arena *arena, size_t index)
{
    uint64_t amount = default_run_limits.all[index];
    Quantity quantity = run_limit_keys[index].quantity;
    uint64_t unit = quantity == QUANTITY_SIZE ? MIB : quantity == QUANTITY_DURATION ? 1000 : 1;
    return amount ? str_format(arena, "%" PRIu64 "%s", amount / unit, unit == MIB ? "M" : "")
                  : STR("null");
}

Provenances policy_describe_settings(Arena *arena, const Policy *policy)
{
    static const char *const defaults[][2] = {
        {"extends", "default"},     {"mode", "enforce"},        {"doubt", "null"},
        {"log.path", "null"},       {"log.rotate", "null"},     {"log.keep", "0"},
        {"log.required", "true"},   {"log.allowed", "false"},   {"sandbox.hosts", "[]"},
        {"sandbox.read", "[]"},     {"sandbox.env", "[]"},      {"sandbox.write", "null"},
        {"sandbox.rootfs", "null"}, {"sandbox.python", "null"}, {"sandbox.noexec_tmp", "false"},
    };
    Provenances all = {0};
    for (size_t i = 0; i < COUNT_OF(defaults); i++)
        PUSH(arena, &all, (Provenance){str_of(defaults[i][0]), str_of(defaults[i][1])});
    for (size_t i = 0; i < RUN_LIMIT_COUNT; i++)
        PUSH(arena, &all,
             (Provenance){str_format(arena, "sandbox.limits.%s", run_limit_keys[i].key),
                          describe_limit(arena, i)});
    provenance_set(arena, &all, (Provenance){STR("extends"), policy->settings.name});
    if (policy->doubt != ACTION_OFF)
        provenance_set(arena, &all, (Provenance){STR("doubt"), str_of(action_name(policy->doubt))});
    for (size_t i = 0; i < policy->provenance.count; i++)
        provenance_set(arena, &all, policy->provenance.items[i]);
    return all;
}
