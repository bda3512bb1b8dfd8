// What <windows.h> defines, and a public header must therefore not use as a name.
#define near
#define far
#define small char
#define interface struct
#include "every_header.h"

int main() {
    const char* scene = R"({"objects": [{"name": "vase", "type": "destructible", "model": "vase.sunder"}]})";
    sunder::Result<sunder::Player> player = sunder::Player::parse(scene, "scene.json");
    return player && player->step() ? 0 : 1;
}
