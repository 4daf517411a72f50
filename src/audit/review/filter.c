#include "audit/review/filter.h"

#include <fnmatch.h>
#include <time.h>

#include "audit/record.h"

enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

static bool admits(StrVec choices, Str text)
{
    return choices.count == 0 || strs_have(choices, text);
}

static bool has_rule(Arena *arena, StrVec patterns, const Json *record)
{
    for (size_t i = 0; i < patterns.count; i++) {
        const char *pattern = str_copy(arena, patterns.items[i]).ptr;
        for (const Json *finding = log_findings(record); finding; finding = finding->next)
            if (fnmatch(pattern, str_copy(arena, log_text(arena, finding, "rule")).ptr, 0) == 0)
                return true;
    }
    return patterns.count == 0;
}

bool log_filter_accepts(Arena *arena, const LogFilter *filter, const Json *record)
{
    Str time = log_text(arena, record, "time");
    if (filter->since.len || filter->until.len) /* an exported copy may spell it otherwise */
        time = log_parse_time(arena, time, 0, false);
    return str_compare(time, filter->since) >= 0 &&
           (!filter->until.len || str_compare(time, filter->until) <= 0) &&
           (admits(filter->verdicts, log_text(arena, record, "verdict")) ||
            admits(filter->verdicts, log_judgement(arena, record))) &&
           admits(filter->agents, log_text(arena, record, "agent")) &&
           admits(filter->tasks, log_text(arena, record, "task")) &&
           has_rule(arena, filter->rules, record);
}

/* Takes `prefix` and then exactly `digits` digits, if they make no more than `most`. */
static bool take_number(Str *text, const char *prefix, size_t digits, int most, int *number)
{
    Str rest = *text;
    int value = 0;
    if (!str_take(&rest, str_of(prefix)))
        return false;
    for (size_t i = 0; i < digits; i++) {
        if (!is_digit(str_at(rest, i)))
            return false;
        value = value * 10 + (rest.ptr[i] - '0');
    }
    if (value > most)
        return false;
    *text = str_skip(rest, digits);
    *number = value;
    return true;
}

/* A stretch of time as precise as it was written, in milliseconds. */
typedef struct {
    int64_t start, length;
} Period;

static bool take_date(Str *text, Period *period)
{
    int year, month, day;
    if (!take_number(text, "", 4, 9999, &year) || !take_number(text, "-", 2, 12, &month) ||
        !take_number(text, "-", 2, 31, &day))
        return false;
    struct tm date = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = day};
    *period = (Period){(int64_t)timegm(&date) * SECOND, DAY};
    return date.tm_mday == day && date.tm_mon == month - 1;
}

static void narrow(Period *period, int count, int64_t unit)
{
    *period = (Period){period->start + count * unit, unit};
}

static bool take_clock(Str *text, Period *period)
{
    int hour, minute, second, digit;
    if (!(take_number(text, "t", 2, 23, &hour) || take_number(text, " ", 2, 23, &hour)) ||
        !take_number(text, ":", 2, 59, &minute))
        return false;
    narrow(period, hour * 60 + minute, MINUTE);
    if (take_number(text, ":", 2, 59, &second)) {
        narrow(period, second, SECOND);
        for (const char *point = "."; take_number(text, point, 1, 9, &digit); point = "")
            if (period->length > 1)
                narrow(period, digit, period->length / 10);
    }
    return true;
}

static void take_zone(Str *text, Period *period)
{
    int hours, minutes = 0, sign = str_at(*text, 0) == '-' ? -1 : 1;
    if (str_take(text, STR("z")) || !take_number(text, sign < 0 ? "-" : "+", 2, 23, &hours))
        return;
    if (!take_number(text, ":", 2, 59, &minutes))
        take_number(text, "", 2, 59, &minutes);
    period->start -= (int64_t)sign * (hours * 60 + minutes) * MINUTE;
}

Str log_parse_time(Arena *arena, Str text, int64_t now_ms, bool last)
{
    text = str_lower(arena, str_trim(text));
    uint64_t age;
    /* An age needs its unit, or a year would pass for seconds. */
    if (is_alpha(str_at(text, text.len - 1)) && parse_duration(text, &age))
        return record_time(arena, age < (uint64_t)now_ms ? now_ms - (int64_t)age : 0);

    Period period;
    if (!take_date(&text, &period) || (text.len && !take_clock(&text, &period)))
        return (Str){0};
    take_zone(&text, &period);
    return text.len ? (Str){0} : record_time(arena, period.start + (last ? period.length - 1 : 0));
}
