// In a file of its own, so that a program with another main() can use the checks.
#include "support/test.h"

int main(int argument_count, char **arguments) {
    return run_tests(argument_count > 1 ? arguments[1] : "");
}
