#include "model/dial.h"

#include "model/secrets.h"

typedef struct {
    Str hosts, port, password;
} Login;

static void read_settings(Arena *arena, Str text, const char *separators, Login *login)
{
    while (text.len) {
        Str value = str_take_until(&text, separators);
        text = str_skip(text, 1);
        Str key = str_lower(arena, str_trim(str_cut(&value, '=')));
        value = str_trim(value);
        if (str_take(&value, STR("'")))
            value = str_cut(&value, '\'');
        if (str_among(key, "host hostaddr")) {
            login->hosts = value;
        } else if (str_among(key, "server address addr") || str_is(key, "data source")) {
            /* SQL Server's `tcp:host\instance,port` */
            str_take(&value, STR("tcp:"));
            Str host = str_cut(&value, ',');
            login->hosts = str_cut(&host, '\\');
            login->port = value.len ? value : login->port;
        } else if (str_is(key, "port")) {
            login->port = value;
        } else if (str_among(key, "password pwd")) {
            login->password = value;
        }
    }
}

/* `[user:password@]hosts[/name][?settings]`. Oracle puts a slash before the password. */
static void read_authority(Arena *arena, Str text, Login *login)
{
    Str hosts = str_take_until(&text, "?;");
    size_t at = str_find_last_byte(hosts, '@');
    if (at != NOT_FOUND) {
        Str user = str_slice(hosts, 0, at);
        str_take_until(&user, ":/");
        login->password = str_skip(user, 1);
        hosts = str_skip(hosts, at + 1);
        if (!str_take(&hosts, STR("//")))
            str_take(&hosts, STR("tcp("));
    }
    login->hosts = str_take_until(&hosts, "/)");
    read_settings(arena, str_skip(text, 1), "&;", login);
}

/* False for a database that lives in a file or in memory. */
static bool read_login(Arena *arena, Str text, Login *login)
{
    str_take(&text, STR("jdbc:"));
    str_take(&text, STR("oracle:thin:"));
    Str rest = text;
    if (str_among(str_take_until(&rest, ":+"), "sqlite sqlite3 duckdb file memory") &&
        text_has(rest, ':'))
        return false;
    size_t scheme = str_find(text, STR("://")), equals = str_find_byte(text, '=');
    if (equals < scheme && equals < str_find_byte(text, '@'))
        read_settings(arena, text, text_has(text, ';') ? ";" : " \n\t", login);
    else if (str_at(text, 0) == '/')
        login->hosts = text;
    else
        read_authority(arena, scheme == NOT_FOUND ? text : str_skip(text, scheme + 3), login);
    return true;
}

void dial(Analysis *analysis, const Process *process, Site site, const Value *address,
          const Value *port)
{
    Arena *arena = analysis->arena;
    /* The string is meant for this server, wherever it was kept. */
    address = value_with_taint(arena, value_as_text(arena, address), (Taint){0});
    FOR_EACH (one, arena, address) {
        Login login = {0};
        budget_spend_bytes(analysis->budget, alt_of(one).text.len);
        if (!read_login(arena, str_trim(alt_of(one).text), &login))
            continue;
        secrets_note(analysis, site, value_text_like(arena, one, login.password));
        const Value *usual = login.port.len ? value_text(arena, login.port) : port;
        for (Str hosts = login.hosts.len ? login.hosts : STR("localhost"); hosts.len;) {
            Str host = str_trim(str_cut(&hosts, ','));
            bool has_port = text_has(str_skip(host, str_find_last_byte(host, ']') + 1), ':');
            if (str_at(host, 0) == '/')
                host = str_concat(arena, STR("unix:"), host);
            emit_connect(analysis, process, site, value_text_like(arena, one, host),
                         has_port ? NULL : usual, NULL);
        }
    }
}
