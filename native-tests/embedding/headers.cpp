// The public headers compile as C++, and their functions link from it.
#include <cairn/cairn.h>

int main() {
    const cairn_world_def def = cairn_default_world_def();
    return cairn_destroy_world(cairn_create_world(&def)) == CAIRN_OK ? 0 : 1;
}
