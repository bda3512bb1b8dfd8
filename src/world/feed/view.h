// How one object appears in one feed. Each kind derives from View, in <kind>_view.cpp beside its system.
#pragma once

#include "world/feed/draw_list.h"

#include <vector>

namespace sunder {

class Feed;
class WorldCore;

class View {
public:
    virtual ~View() = default;

    /// Shows the instances that the object has now. It is called when the object is new to the feed, when one of its
    /// bodies comes, goes or changes shape, and after FeedHub::note_change(). Those that ride on bodies are handed to
    /// Feed::attach(), each time anew. The others are placed by follow().
    virtual void update(Feed& feed, const FeedOwner& owner, const Look& look) = 0;

    /// For the parts that were handed to Feed::attach_part(), when their body has moved.
    virtual void carry(Feed& /*feed*/, std::span<const std::uint32_t> /*parts*/, const Transform& /*body*/) {}
    /// Places what rides on no body. It is called last in each read in which the object is updated or marked as moved.
    virtual void follow(Feed& /*feed*/) {}

    /// These go round each step, for a view that has asked by Feed::watch_steps(). The second says if it has moved.
    virtual void before_step(const WorldCore& /*core*/) {}
    virtual bool after_step(const WorldCore& /*core*/) { return false; }
};

}  // namespace sunder
