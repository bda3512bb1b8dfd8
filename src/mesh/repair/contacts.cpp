#include "mesh/repair/contacts.h"

#include "mesh/repair/crossings.h"

namespace sunder {

std::vector<ShellContact> find_contacts(const Components& shells, const SwollenSurface& swollen, Effort& effort) {
    std::vector<Aabb> shell_boxes(shells.count);
    for (std::size_t t = 0; t < swollen.boxes.size(); ++t) shell_boxes[shells.of_triangle[t]].include(swollen.boxes[t]);
    const BoxTree shell_tree(shell_boxes);

    std::vector<ShellContact> contacts(shells.count);
    std::vector<std::uint32_t> near;
    for (std::uint32_t a = 0; a < swollen.boxes.size(); ++a) {
        const std::uint32_t own = shells.of_triangle[a];
        if (contacts[own] == ShellContact::another) continue;
        shell_tree.find(swollen.boxes[a], near);
        if (near.size() == 1) continue;
        swollen.tree.find(swollen.boxes[a], near);
        if (!effort.spend(near.size())) {
            contacts[own] = ShellContact::another;
            break;
        }
        for (const std::uint32_t b : near) {
            const std::uint32_t other = shells.of_triangle[b];
            if (other != own && triangles_cross(swollen, a, b)) contacts[own] = contacts[other] = ShellContact::another;
        }
    }
    return contacts;
}

void find_self_contacts(const Components& shells, const SwollenSurface& swollen, std::vector<ShellContact>& contacts,
                        Effort effort) {
    std::vector<std::uint32_t> near;
    // Backwards, as caps come last and are the likeliest to cross.
    for (auto a = static_cast<std::uint32_t>(swollen.boxes.size()); a-- > 0;) {
        ShellContact& contact = contacts[shells.of_triangle[a]];
        if (contact != ShellContact::none) continue;
        swollen.tree.find(swollen.boxes[a], near);
        if (!effort.spend(near.size())) return;
        for (const std::uint32_t b : near) {
            if (b < a && contact == ShellContact::none && triangles_cross(swollen, a, b))
                contact = ShellContact::itself;
        }
    }
}

}  // namespace sunder
