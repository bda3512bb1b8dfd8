#include "mesh/repair/contacts.h"

#include "mesh/repair/crossings.h"

namespace sunder {

std::vector<ShellContact> find_contacts(const Components& shells, const PerturbedSurface& perturbed,
                                        WorkBudget& budget) {
    std::vector<Aabb> shell_boxes(shells.count);
    for (std::size_t t = 0; t < perturbed.boxes.size(); ++t)
        shell_boxes[shells.of_triangle[t]].include(perturbed.boxes[t]);
    const BoxTree shell_tree(shell_boxes);

    std::vector<ShellContact> contacts(shells.count);
    std::vector<std::uint32_t> near;
    for (std::uint32_t a = 0; a < perturbed.boxes.size(); ++a) {
        const std::uint32_t own = shells.of_triangle[a];
        if (contacts[own] == ShellContact::another) continue;
        shell_tree.find(perturbed.boxes[a], near);
        if (near.size() == 1) continue;
        perturbed.tree.find(perturbed.boxes[a], near);
        if (!budget.spend(near.size())) {
            contacts[own] = ShellContact::another;
            break;
        }
        for (const std::uint32_t b : near) {
            const std::uint32_t other = shells.of_triangle[b];
            if (other != own && triangles_cross(perturbed, a, b))
                contacts[own] = contacts[other] = ShellContact::another;
        }
    }
    return contacts;
}

void find_self_contacts(const Components& shells, const PerturbedSurface& perturbed,
                        std::vector<ShellContact>& contacts, WorkBudget budget) {
    std::vector<std::uint32_t> near;
    // Backwards, as caps come last and are the likeliest to cross.
    for (auto a = static_cast<std::uint32_t>(perturbed.boxes.size()); a-- > 0;) {
        ShellContact& contact = contacts[shells.of_triangle[a]];
        if (contact != ShellContact::none) continue;
        perturbed.tree.find(perturbed.boxes[a], near);
        if (!budget.spend(near.size())) return;
        for (const std::uint32_t b : near) {
            if (b < a && contact == ShellContact::none && triangles_cross(perturbed, a, b))
                contact = ShellContact::itself;
        }
    }
}

}  // namespace sunder
