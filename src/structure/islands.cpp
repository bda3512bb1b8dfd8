// Searches start from every end of a lost bond and take turns, after Even and Shiloach, "An On-Line Edge-Deletion
// Problem" (1981). Two that meet become one, and one that runs dry has found an island. The last is never finished,
// so the cost follows the size of what broke off and not of what stays.
#include "structure/islands.h"

#include "core/archive.h"
#include "core/sort_unique.h"

#include <algorithm>
#include <utility>

namespace sunder {

Islands::Islands(std::uint32_t pieces) : islands_(1) {
    for (std::uint32_t i = 0; i < pieces; ++i) add(0);
}

void Islands::enter(std::uint32_t piece, std::uint32_t island) {
    Place& place = places_[piece];
    place.island = island;
    place.slot = static_cast<std::uint32_t>(islands_[island].pieces.size());
    islands_[island].pieces.push_back(piece);
    islands_[island].anchors += place.anchor ? 1 : 0;
}

void Islands::leave(std::uint32_t piece) {
    Place& place = places_[piece];
    Island& island = islands_[place.island];
    island.pieces[place.slot] = island.pieces.back();
    places_[island.pieces.back()].slot = place.slot;
    island.pieces.pop_back();
    island.anchors -= place.anchor ? 1 : 0;
    place.island = no_index;
}

void Islands::add(std::uint32_t island) {
    const auto piece = static_cast<std::uint32_t>(places_.size());
    places_.emplace_back();
    enter(piece, island);
    doubt(piece);
}

void Islands::remove(std::uint32_t piece) {
    changed_.push_back(island_of(piece));
    leave(piece);
    places_[piece].anchor = false;
}

void Islands::set_anchor(std::uint32_t piece, bool anchor) {
    Place& place = places_[piece];
    if (place.anchor == anchor) return;
    place.anchor = anchor;
    islands_[place.island].anchors += anchor ? 1 : -1;
    changed_.push_back(place.island);
}

void Islands::update(const BondGraph& graph, std::span<const std::uint8_t> holds, StructureChanges& changes) {
    std::erase_if(doubted_, [&](std::uint32_t piece) { return island_of(piece) == no_index; });
    sort_unique_indices(doubted_);
    const auto by_island = [&](std::uint32_t piece) { return std::pair(island_of(piece), piece); };
    if (!std::ranges::is_sorted(doubted_, {}, by_island)) std::ranges::sort(doubted_, {}, by_island);
    if (!doubted_.empty()) visits_.resize(places_.size());

    for (auto first = doubted_.begin(); first != doubted_.end();) {
        const std::uint32_t island = island_of(*first);
        const auto last = std::find_if(first, doubted_.end(), [&](auto piece) { return island_of(piece) != island; });
        split(graph, holds, {first, last}, changes);
        first = last;
    }
    doubted_.clear();

    std::ranges::sort(changed_);
    changes.islands.assign(changed_.begin(), std::unique(changed_.begin(), changed_.end()));
    changed_.clear();
}

void Islands::split(const BondGraph& graph, std::span<const std::uint8_t> holds, std::span<const std::uint32_t> seeds,
                    StructureChanges& changes) {
    searches_.clear();
    running_.clear();
    for (const std::uint32_t seed : seeds) {
        const auto search = static_cast<std::uint32_t>(searches_.size());
        searches_.push_back({.leader = search, .waiting = {seed, seed}});
        running_.push_back(search);
        visits_[seed] = {search, no_index};
    }

    for (std::size_t open = seeds.size(); open > 1;) {
        std::size_t kept = 0;
        for (std::size_t turn = 0; turn < running_.size() && open > 1; ++turn) {
            const std::uint32_t search = running_[turn];
            if (searches_[search].leader != search) continue;
            open -= expand(graph, holds, search);
            if (searches_[search].waiting.first != no_index) {
                running_[kept++] = search;
            } else if (open > 1) {
                break_off(searches_[search].done, changes);
                --open;
            }
        }
        running_.resize(kept);
    }

    for (const Search& search : searches_) {
        for (const Chain& chain : {search.waiting, search.done}) {
            for (std::uint32_t piece = chain.first; piece != no_index;) piece = std::exchange(visits_[piece], {}).next;
        }
    }
}

/// Looks round the first waiting piece. Gives the number of other searches that it swallowed.
std::uint32_t Islands::expand(const BondGraph& graph, std::span<const std::uint8_t> holds, std::uint32_t search) {
    Search& own = searches_[search];
    const std::uint32_t piece = own.waiting.first;
    own.waiting.first = std::exchange(visits_[piece].next, no_index);
    append(own.done, {piece, piece});

    std::uint32_t swallowed = 0;
    for (const Neighbour& next : graph.neighbours(piece)) {
        if (holds[next.bond] == 0) continue;
        Visit& visit = visits_[next.piece];
        if (visit.search == no_index) {
            visit.search = search;
            append(own.waiting, {next.piece, next.piece});
        } else if (const std::uint32_t leader = leader_of(visit.search); leader != search) {
            const Search other = std::exchange(searches_[leader], {.leader = search});
            append(own.waiting, other.waiting);
            append(own.done, other.done);
            ++swallowed;
        }
    }
    return swallowed;
}

void Islands::break_off(const Chain& pieces, StructureChanges& changes) {
    const IslandSplit split{island_of(pieces.first), count()};
    islands_.emplace_back();
    for (std::uint32_t piece = pieces.first; piece != no_index; piece = visits_[piece].next) {
        leave(piece);
        enter(piece, split.island);
    }
    changes.splits.push_back(split);
    changed_.insert(changed_.end(), {split.from, split.island});
}

std::uint32_t Islands::leader_of(std::uint32_t search) {
    while (searches_[search].leader != search) {
        search = searches_[search].leader = searches_[searches_[search].leader].leader;
    }
    return search;
}

void Islands::append(Chain& chain, Chain tail) {
    if (tail.first == no_index) return;
    (chain.first == no_index ? chain.first : visits_[chain.last].next) = tail.first;
    chain.last = tail.last;
}

void transfer(Archive& archive, Islands& islands) {
    const std::size_t piece_count = islands.places_.size();
    std::vector<std::vector<std::uint32_t>> lists;
    std::vector<std::uint8_t> anchors;
    lists.reserve(islands.count());
    anchors.reserve(piece_count);
    for (const Islands::Island& island : islands.islands_) lists.push_back(island.pieces);
    for (const Islands::Place& place : islands.places_) anchors.push_back(place.anchor ? 1 : 0);
    archive(lists, anchors, islands.doubted_, islands.changed_);
    if (!archive.reading()) return;

    archive.require(anchors.size() == piece_count);
    for (const std::uint32_t piece : islands.doubted_) archive.require(piece < piece_count);
    for (const std::uint32_t island : islands.changed_) archive.require(island < lists.size());
    islands.islands_.assign(lists.size(), {});
    islands.places_.assign(piece_count, {});
    for (std::uint32_t island = 0; island < lists.size(); ++island) {
        for (const std::uint32_t piece : lists[island]) {
            if (!archive.require(piece < piece_count && islands.island_of(piece) == no_index)) return;
            islands.places_[piece].anchor = anchors[piece] != 0;
            islands.enter(piece, island);
        }
    }
}

}  // namespace sunder
