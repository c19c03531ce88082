// What the `cairn` command calls things, and how it shows text that it cannot trust.
// NOLINTBEGIN(bugprone-suspicious-include): the command is no library
#include "../engine/cli/literal.c"
#include "../engine/cli/names.c"
// NOLINTEND(bugprone-suspicious-include)
#include "support/test.h"

TEST("every command has a name, and so has every kind of target") {
    for (uint32_t number = 0; number <= UINT16_MAX; number++) {
        test_context("command 0x%x; list it in engine/cli/names.c", number);
        CHECK_EQUAL(strstr(command_name(number), "unknown") == NULL, cn_describe_command(number) != NULL);
        CHECK(!cn_describe_command(number) || strcmp(target_name(number), "unknown") != 0);
    }
    CHECK_CONTAINS(command_name(BODY_APPLY_FORCE), "body_apply_force");
}

TEST("text cannot steer a terminal or break out of JSON") {
    static const char *const cases[][2] = {
        {"caf\xc3\xa9 \xf0\x9f\xaa\xa8", "\"caf\xc3\xa9 \xf0\x9f\xaa\xa8\""},
        {"\"\\%s", "\"\\\"\\\\%s\""},
        {"\x1b[2J\n\x7f", "\"\\u001b[2J\\u000a\\u007f\""},
        {"\xc2\x9b", "\"\\u009b\""},                   // the one-character form of ESC [
        {"\xe2\x80\xa8", "\"\\u2028\""},               // a line separator
        {"\xc0\xa2", "\"\\ufffd\\ufffd\""},            // a quote in too many bytes
        {"\xed\xa0\x80", "\"\\ufffd\\ufffd\\ufffd\""}, // a surrogate
        {"\xff\xe2\x80", "\"\\ufffd\\ufffd\\ufffd\""}, // no lead byte, and then a character cut short
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        literal shown = {0};
        add_string(&shown, cases[i][0]);
        CHECK_CONTAINS(shown.text, cases[i][1]);
    }
}

TEST("the longest name is shown whole, and a longer text is seen to be cut off") {
    static char text[2 * CAIRN_MAX_NAME_LENGTH];
    memset(text, '\t', CAIRN_MAX_NAME_LENGTH);
    literal shown = {0};
    add_string(&shown, text);
    CHECK_EQUAL(strlen(shown.text), 6 * CAIRN_MAX_NAME_LENGTH + 2);
    memset(text, '\t', sizeof text - 1);
    shown = (literal){0};
    add_string(&shown, text);
    CHECK_CONTAINS(shown.text, "\\u0009...\"");
}

TEST("numbers one ulp apart are shown apart, and none is invalid in JSON") {
    literal shown = {0};
    const float values[] = {0.1f, nextafterf(0.1f, 1), -0.0f, NAN, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        add_float(&shown, values[i]);
        add_format(&shown, " ");
    }
    add_double(&shown, nextafter(0.5, 1));
    CHECK_CONTAINS(shown.text, "0.1 0.10000001 -0 \"NaN\" \"-Infinity\" 0.5000000000000001");
}
