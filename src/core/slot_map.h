#pragma once

#include "core/archive.h"
#include "core/block_allocator.h"
#include "sunder/core/id.h"

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace sunder {

/// Values behind ids with generations. The same calls give the same ids. Adding moves the values.
template <class IdType, class T>
class SlotMap {
public:
    IdType add(T value) {
        if (free_.empty()) {
            free_.push_back(slot_count());
            slots_.emplace_back();
            values_.emplace_back();
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        values_[index].emplace(std::move(value));
        slots_[index].live = true;
        return {index, ++slots_[index].generation};
    }

    /// What add() will give next.
    IdType next_id() const {
        return free_.empty() ? IdType{slot_count(), 1} : IdType{free_.back(), slots_[free_.back()].generation + 1};
    }

    /// False for a stale id.
    bool remove(IdType id) {
        if (find(id) == nullptr) return false;
        values_[id.index].reset();
        slots_[id.index].live = false;
        free_.push_back(id.index);
        return true;
    }

    /// Null for a stale id.
    const T* find(IdType id) const {
        const bool current = id.index < slots_.size() && slots_[id.index].generation == id.generation;
        return current && slots_[id.index].live ? &*values_[id.index] : nullptr;
    }
    T* find(IdType id) { return const_cast<T*>(std::as_const(*this).find(id)); }

    /// The id of what is in a slot, or the null id.
    IdType id_at(std::uint32_t index) const {
        return index < slots_.size() && slots_[index].live ? IdType{index, slots_[index].generation} : IdType{};
    }

    std::size_t size() const { return slots_.size() - free_.size(); }
    std::uint32_t slot_count() const { return static_cast<std::uint32_t>(slots_.size()); }

    /// In order of slots.
    template <class AnyId = IdType>
    std::vector<AnyId> ids() const {
        std::vector<AnyId> all;
        for_each([&](IdType id, const T& /*value*/) { all.emplace_back(id); });
        return all;
    }

    /// Calls `visit(id, value)` in order of slots.
    template <class Visit>
    void for_each(Visit visit) {
        for (std::uint32_t i = 0; i < slot_count(); ++i) {
            if (slots_[i].live) visit(id_at(i), *values_[i]);
        }
    }
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t i = 0; i < slot_count(); ++i) {
            if (slots_[i].live) visit(id_at(i), *values_[i]);
        }
    }

    /// Writes or reads the map, with `each(value)` for every live value. Later ids come out the same too.
    template <class Each>
    void transfer_with(Archive& archive, Each each) {
        const std::size_t count = archive.count(slots_.size(), 2);
        if (archive.reading()) *this = {};
        std::size_t vacant = 0;
        for (std::size_t i = 0; i < count && archive.ok(); ++i) {
            Slot& slot = archive.reading() ? slots_.emplace_back() : slots_[i];
            std::optional<T>& value = archive.reading() ? values_.emplace_back() : values_[i];
            archive.compact(slot.generation);
            archive(slot.live);
            if (slot.live) each(archive.reading() ? value.emplace() : *value);
            vacant += slot.live ? 0 : 1;
        }
        archive(free_);
        std::vector<bool> listed(slots_.size());
        for (const std::uint32_t index : free_) {
            if (archive.require(index < slots_.size() && !slots_[index].live && !listed[index])) listed[index] = true;
        }
        if (!archive.require(free_.size() == vacant) && archive.reading()) *this = {};
    }

private:
    struct Slot {
        std::uint32_t generation = 0;
        bool live = false;
    };

    /// Apart from the values, so that finding one does not wait for its memory.
    Vector<Slot> slots_;
    Vector<std::optional<T>> values_;
    Vector<std::uint32_t> free_;
};

}  // namespace sunder
