#include "engine/redact/names.h"

enum { LONGEST_NAME = 80, SHORTEST_GENERATED = 8 };

/* A prefix, and how much must follow it. */
static const struct {
    Str prefix;
    size_t rest;
} tokens[] = {
    {STR_INIT("AKIA"), 16},
    {STR_INIT("ASIA"), 16},
    {STR_INIT("AIza"), 30},
    {STR_INIT("ya29."), 20},
    {STR_INIT("GOCSPX-"), 20},
    {STR_INIT("ghp_"), 20},
    {STR_INIT("gho_"), 20},
    {STR_INIT("ghu_"), 20},
    {STR_INIT("ghs_"), 20},
    {STR_INIT("ghr_"), 20},
    {STR_INIT("glpat-"), 16},
    {STR_INIT("glrt-"), 16},
    {STR_INIT("gldt-"), 16},
    {STR_INIT("github_pat_"), 20},
    {STR_INIT("sk-"), 20},
    {STR_INIT("sk_live_"), 16},
    {STR_INIT("sk_test_"), 16},
    {STR_INIT("rk_live_"), 16},
    {STR_INIT("whsec_"), 20},
    {STR_INIT("xoxb-"), 10},
    {STR_INIT("xoxp-"), 10},
    {STR_INIT("xoxa-"), 10},
    {STR_INIT("xoxs-"), 10},
    {STR_INIT("xapp-"), 10},
    {STR_INIT("hf_"), 30},
    {STR_INIT("npm_"), 36},
    {STR_INIT("pypi-"), 40},
    {STR_INIT("gsk_"), 30},
    {STR_INIT("xai-"), 40},
    {STR_INIT("SG."), 40},
    {STR_INIT("dop_v1_"), 40},
    {STR_INIT("hvs."), 20},
    {STR_INIT("dckr_pat_"), 20},
    {STR_INIT("eyJ"), 30},
    {STR_INIT("AGE-SECRET-KEY-"), 40},
    {STR_INIT("sbp_"), 36},
    {STR_INIT("sb_secret_"), 20},
    {STR_INIT("shpat_"), 30},
    {STR_INIT("pplx-"), 40},
    {STR_INIT("r8_"), 30},
    {STR_INIT("tskey-"), 20},
    {STR_INIT("lin_api_"), 30},
    {STR_INIT("ntn_"), 40},
    {STR_INIT("nfp_"), 30},
    {STR_INIT("pscale_pw_"), 30},
    {STR_INIT("pscale_tkn_"), 30},
    {STR_INIT("dp.st."), 30},
    {STR_INIT("pul-"), 40},
    {STR_INIT("glsa_"), 30},
    {STR_INIT("sntrys_"), 30},
    {STR_INIT("ATATT"), 40},
    {STR_INIT("lsv2_"), 30},
    {STR_INIT("tvly-"), 24},
    {STR_INIT("nvapi-"), 40},
    {STR_INIT("fm2_"), 40},
};

/* These count wherever they end a name, as in PGPASSWORD and authtoken. */
static const char sure_endings[] =
    "password passwd passphrase passcode secret token apikey accesskey secretkey privatekey "
    "accountkey signingkey encryptionkey masterkey licensekey subscriptionkey rolekey appkey "
    "keybase keydata signature dbpass sshpass storepass keypass requirepass masterauth";
/* These must be words of their own: `bypass` and `monkey` are not meant. */
static const char sure_after_a_word[] = "pass pwd pw";
static const char weak_words[] =
    "password passwd secret token apikey pass pwd pw key auth credential credentials creds cookie "
    "session sessionid sid sig salt pat psk otp jwt bearer";
/* A name that ends in one of these holds something about a secret. */
static const char descriptions[] =
    "file path dir name url uri type kind length len count id ids env var header field ttl limit "
    "stdin prompt hash method mode format version arn ref size index column policy fd";
/* Language models and paged lists have tokens too. */
static const char other_tokens[] = "pad eos bos unk sep cls mask next page last first prev current";

static bool is_capital(char c)
{
    return c >= 'A' && c <= 'Z';
}

/* Takes the first word of `db_passWord2`, in lower case, and adds it to `letters`. */
static Str take_word(Str *name, char *letters, size_t *count)
{
    while (name->len && !is_alpha(name->ptr[0]))
        *name = str_skip(*name, 1);
    size_t start = *count, at = 0;
    for (; is_alpha(str_at(*name, at)); at++) {
        if (at > 0 && is_capital(name->ptr[at]) && !is_capital(name->ptr[at - 1]))
            break;
        letters[(*count)++] = to_lower(name->ptr[at]);
    }
    *name = str_skip(*name, at);
    return (Str){letters + start, *count - start};
}

static bool ends_with_one_of(Str text, const char *endings)
{
    for (Str rest = str_of(endings); rest.len;)
        if (str_ends(text, str_cut(&rest, ' ')))
            return true;
    return false;
}

/* Spares most words the lists above, each of whose entries has one of these in it. */
static bool may_hint(Str name)
{
    static const union {
        char text[16][4];
        uint32_t numbers[16]; /* which are compared all at once */
    } parts = {{"pas", "sec", "tok", "key", "aut", "cre", "coo", "ses", "sid", "sig", "sal", "pat",
                "psk", "otp", "jwt", "bea"}};
    unsigned found = 0;
    for (size_t i = 0; !found && i + 1 < name.len; i++) {
        char three[4] = {name.ptr[i] | 0x20, name.ptr[i + 1] | 0x20, str_at(name, i + 2) | 0x20};
        uint32_t number;
        memcpy(&number, three, sizeof number);
        for (size_t k = 0; k < COUNT_OF(parts.numbers); k++)
            found += parts.numbers[k] == number;
        found += three[0] == 'p' && three[1] == 'w';
    }
    return found;
}

Hint name_hint(Str name)
{
    char letters[LONGEST_NAME];
    size_t count = 0;
    Str last = {0}, before = {0};
    bool weak = false;
    if (name.len > LONGEST_NAME || !may_hint(name))
        return HINT_NONE;
    for (Str word; (word = take_word(&name, letters, &count)).len;) {
        before = last;
        last = word;
        weak |= str_among(word, weak_words);
    }
    if (str_is(last, "token") && str_among(before, other_tokens))
        return HINT_NONE;
    if (ends_with_one_of((Str){letters, count}, sure_endings) ||
        (before.len && str_among(last, sure_after_a_word)))
        return HINT_SURE;
    return weak && !str_among(last, descriptions) ? HINT_WEAK : HINT_NONE;
}

static bool has_digit(Str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (is_digit(text.ptr[i]))
            return true;
    return false;
}

bool word_is_token(Str word)
{
    for (size_t i = 0; word.len > 12 && i < COUNT_OF(tokens); i++)
        if (word.len >= tokens[i].prefix.len + tokens[i].rest && str_starts(word, tokens[i].prefix))
            return has_digit(word) || !str_contains(str_skip(word, tokens[i].prefix.len), STR("-"));
    return false;
}

bool word_looks_generated(Str word)
{
    /* Names such as `user_2024` and `data/v2.csv` seldom go back from a digit to a letter. */
    size_t turns = 0, symbols = 0;
    for (size_t i = 0; i < word.len; i++) {
        char c = word.ptr[i];
        if (is_space(c))
            return false;
        turns += i > 0 && is_word(c) && c != '_' && is_word(word.ptr[i - 1]) &&
                 word.ptr[i - 1] != '_' && is_digit(c) != is_digit(word.ptr[i - 1]);
        symbols += c == '!' || c == '@' || c == '#' || c == '+' || c == '=';
    }
    Str ending = str_skip(word, str_find_last_byte(word, '.'));
    bool is_file = ending.len > 1 && ending.len < 6 && !has_digit(ending);
    return word.len >= SHORTEST_GENERATED && !is_file && word.ptr[0] != '/' &&
           turns + (turns && symbols) >= 2;
}

bool word_is_placeholder(Str word)
{
    char lower[12];
    size_t stars = 0;
    for (size_t i = 0; i < word.len; i++) {
        stars += word.ptr[i] == '*';
        if (i < sizeof lower)
            lower[i] = to_lower(word.ptr[i]);
    }
    return stars == word.len || (word.ptr[0] == '<' && str_ends(word, STR(">"))) ||
           (word.len <= sizeof lower &&
            str_among((Str){lower, word.len},
                      "true false none null undefined string bytes text required optional set "
                      "unset missing present empty [redacted] redacted secretstr"));
}
