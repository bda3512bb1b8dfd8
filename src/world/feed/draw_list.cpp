#include "world/feed/draw_list.h"

namespace sunder {

void DrawList::begin_read() {
    mesh_ids_.begin_read();
    instance_ids_.begin_read();
    new_meshes_.clear();
    new_instances_.clear();
    moves_.clear();
}

void DrawList::end_read(Changes& changes) {
    for (const MeshId id : unheld_) {
        Held& held = held_[id.index];
        if (held.holders > 0 || held.told.id != id) continue;
        meshes_.erase({held.told.mesh.get(), held.told.palette.get()});
        held = {};
        mesh_ids_.give_back(id);
    }
    unheld_.clear();
    changes.meshes = new_meshes_;
    changes.instances = new_instances_;
    changes.moves = moves_;
    changes.removed_instances = instance_ids_.removed();
    changes.removed_meshes = mesh_ids_.removed();
}

MeshId DrawList::hold(const MeshSource& source) {
    MeshId& id = meshes_[{source.mesh.get(), source.palette.get()}];
    if (!id) {
        id = mesh_ids_.take();
        if (id.index == held_.size()) held_.emplace_back();
        held_[id.index].told = {id, true, source.mesh, source.palette, source.rig};
    }
    FeedMesh& told = held_[id.index].told;
    if (told.added || told.first_new_vertex != source.mesh->positions.size()) {
        new_meshes_.push_back(told);
        told.added = false;
        told.first_new_vertex = static_cast<std::uint32_t>(source.mesh->positions.size());
        told.first_new_triangle = static_cast<std::uint32_t>(source.mesh->triangles.size());
    }
    ++held_[id.index].holders;
    return id;
}

void DrawList::release(MeshId mesh) {
    if (--held_[mesh.index].holders == 0) unheld_.push_back(mesh);
}

Instance& Instance::operator=(Instance&& other) noexcept {
    std::swap(list_, other.list_);
    std::swap(needs_move_, other.needs_move_);
    std::swap(told_, other.told_);
    return *this;
}

Instance::~Instance() {
    if (list_ == nullptr) return;
    list_->release(told_.mesh);
    list_->instance_ids_.give_back(told_.id);
}

void Instance::show(DrawList& list, const MeshSource& source, FeedInstance about) {
    about.mesh = list.hold(source);
    about.added = list_ == nullptr;
    about.id = about.added ? list.instance_ids_.take() : told_.id;
    if (!about.added) list.release(told_.mesh);
    if (about == told_) return;
    list.new_instances_.push_back(about);
    list_ = &list;
    told_ = about;
    told_.added = false;
    needs_move_ = true;
}

}  // namespace sunder
