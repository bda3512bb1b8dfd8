// What `./dev demo` runs: breaks a model, and writes its pieces and a picture of them. It needs no physics.
//
//     sunder_demo FOLDER [MODEL]
#include "sunder/fracture/fracture.h"
#include "sunder/io/export.h"
#include "sunder/io/files.h"
#include "sunder/io/images.h"
#include "sunder/io/looks.h"
#include "sunder/render/pictures.h"
#include "sunder/render/renderer.h"
#include "vase.h"

#include <cstdio>
#include <cstdlib>

using namespace sunder;

namespace {

template <class Outcome>
void check(const Outcome& outcome) {
    if (outcome) return;
    std::fprintf(stderr, "demo: %s\n", outcome.error().message.c_str());
    std::exit(outcome.error().code == ErrorCode::system ? 1 : 2);
}

template <class T>
T take(Result<T> result) {
    check(result);
    return *std::move(result);
}

Image draw(const Fragments& fragments, const Palette& palette) {
    const RenderList list{.drawables = exploded_view(fragments, std::make_shared<const Palette>(palette), 0.45F)};
    const Aabb box = bounds(list.drawables);
    const ViewDef view{.camera = frame_bounds(box, 4.0F / 3), .width = 960, .height = 720, .ground = box.min.y};
    return take(take(Renderer::offscreen()).picture(list, view));
}

/// Makes the vase, and reads it back as any other model would be.
std::string write_vase(const std::string& path) {
    check(write_file(path, take(export_glb(make_vase()))));
    return path;
}

}  // namespace

int main(int count, char** arguments) {
    if (count != 2 && count != 3) check(Status(Error{.message = "usage: sunder_demo FOLDER [MODEL]"}));
    const std::string folder = arguments[1];
    const std::string path = count == 3 ? arguments[2] : write_vase(folder + "/vase.glb");

    Model model = take(load_model(path));
    for (const std::string& warning : model.warnings) std::fprintf(stderr, "demo: warning: %s\n", warning.c_str());
    const Solid solid = take(Solid::prepare(merge_nodes(model)));

    const CutDef cut{.density = 2400,
                     .inner_material = static_cast<std::uint16_t>(model.palette.size()),
                     .uv_scale = 3 / glm::length(solid.bounds().size())};
    model.palette.push_back(inner_look("ceramic"));
    const Fragments fragments = take(shatter(solid, {.pieces = 90, .seed = 1}, cut));

    check(write_file(folder + "/demo.glb", take(export_glb(fragments, model.palette, {.origin = model.origin}))));
    check(write_file(folder + "/demo.png", take(encode_png(draw(fragments, model.palette)))));
    std::printf("Broke %s into %zu pieces, with %s.\n  Pieces:  %s/demo.glb\n  Picture: %s/demo.png\n", path.c_str(),
                fragments.pieces.size(), describe(solid.repairs()).c_str(), folder.c_str(), folder.c_str());
}
