#include "fracture/crumbs.h"

#include "fracture/faces.h"
#include "fracture/fuse.h"
#include "fracture/lumps.h"
#include "fracture/near_bonds.h"
#include "mesh/box_tree.h"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <queue>

namespace sunder {
namespace {

/// Of the mean piece. It is a little over a thousandth, so that rounding leaves none under that.
constexpr double crumb_share = 1.02e-3;

/// A rider that stands clear of its host loses its collider, so it must be under this share of the host.
constexpr double carried_share = 0.05;

/// How a piece is joined to another, the weakest first.
enum class Tie : std::uint8_t { clear, touching, cut };

struct PieceLink {
    std::uint32_t own;  ///< As first numbered, like `other`.
    std::uint32_t other;
    float area;
    Tie tie;
};

class CrumbMerger {
public:
    CrumbMerger(Fragments& fragments, std::span<const PieceOrigin> piece_origins, std::size_t asked)
        : pieces_(fragments.pieces), lineages_(piece_origins), most_(asked + asked / 5 + 2), count_(pieces_.size()) {
        for (const Piece& piece : pieces_) total_ += piece.volume;
    }

    bool should_ride(std::uint32_t piece) const {
        const PieceOrigin& piece_origin = lineages_[piece];
        return !piece_origin.stays &&
               (is_crumb(piece) || (count_ > most_ && pieces_[piece].volume < piece_origin.spare_below));
    }

    void link(std::span<const Bond> cut, std::span<const Bond> near) {
        Aabb all;
        for (const Piece& piece : pieces_) all.include(boxes_.emplace_back(bounds_in_source(piece)));
        tolerance_ = 1e-6F * glm::length(all.size());
        hosts_.resize(pieces_.size());
        std::iota(hosts_.begin(), hosts_.end(), 0U);
        links_.resize(pieces_.size());
        carried_.resize(pieces_.size());
        carried_volumes_.resize(pieces_.size());
        densities_.resize(pieces_.size());
        const auto add = [&](const Bond& bond, Tie tie) {
            links_[bond.a].push_back({bond.a, bond.b, bond.area, tie});
            links_[bond.b].push_back({bond.b, bond.a, bond.area, tie});
        };
        for (const Bond& bond : cut) add(bond, Tie::cut);
        for (const Bond& bond : near)
            add(bond, boxes_[bond.a].grown(tolerance_).overlaps(boxes_[bond.b]) ? Tie::touching : Tie::clear);
    }

    /// The smallest first. The mean grows as they go, so it is done again until nothing more rides.
    void ride() {
        using Entry = std::pair<double, std::uint32_t>;
        for (std::size_t before = 0; before != count_;) {
            before = count_;
            std::priority_queue<Entry, std::vector<Entry>, std::greater<>> smallest;
            for (std::uint32_t piece = 0; piece < pieces_.size(); ++piece)
                smallest.emplace(pieces_[piece].volume, piece);
            for (; !smallest.empty(); smallest.pop()) {
                const auto [volume, piece] = smallest.top();
                if (hosts_[piece] == piece && volume == pieces_[piece].volume && should_ride(piece)) find_ride(piece);
            }
        }
    }

    /// Leaves only the hosts, and gives the number that each piece or its host then has.
    std::vector<std::uint32_t> finish() {
        std::vector<std::uint32_t> numbers(pieces_.size());
        std::vector<Piece> hosts;
        hosts.reserve(count_);
        for (std::uint32_t i = 0; i < pieces_.size(); ++i) {
            if (hosts_[i] != i) continue;
            numbers[i] = static_cast<std::uint32_t>(hosts.size());
            Piece& piece = hosts.emplace_back(std::move(pieces_[i]));
            if (densities_[i] == 0) continue;
            weigh(piece, densities_[i]);
            scale_mass(piece, 1 + carried_volumes_[i] / piece.volume);
        }
        for (std::uint32_t i = 0; i < pieces_.size(); ++i) numbers[i] = numbers[host_of(i)];
        pieces_ = std::move(hosts);
        return numbers;
    }

    std::uint32_t host_of(std::uint32_t piece) const {
        while (hosts_[piece] != piece) piece = hosts_[piece];
        return piece;
    }

private:
    bool is_crumb(std::uint32_t piece) const {
        return pieces_[piece].volume < crumb_share * total_ / static_cast<double>(count_);
    }

    bool is_carried(std::uint32_t piece) const {
        while (hosts_[piece] != piece && !carried_[piece]) piece = hosts_[piece];
        return carried_[piece];
    }

    void find_ride(std::uint32_t piece) {
        std::map<std::pair<Tie, std::uint32_t>, float> areas;
        for (const PieceLink& link : links_[piece]) {
            const std::uint32_t host = host_of(link.other);
            const Tie tie = is_carried(link.own) || is_carried(link.other) ? Tie::clear : link.tie;
            const bool can_bear = lineages_[host].part == lineages_[piece].part &&
                                  (tie != Tie::clear || pieces_[piece].volume < carried_share * pieces_[host].volume);
            if (host != piece && (can_bear || is_crumb(piece))) areas[{tie, host}] += link.area;
        }
        if (!areas.empty()) {
            const auto firmness = [](const auto& entry) { return std::pair(entry.first.first, entry.second); };
            const auto [tie, host] = std::ranges::max_element(areas, {}, firmness)->first;
            mount(piece, host, tie);
        } else if (is_crumb(piece)) {
            mount(piece, nearest_host(piece), Tie::clear);
        }
    }

    /// Not all pieces can be under the mean, so there is one.
    std::uint32_t nearest_host(std::uint32_t crumb) const {
        const DVec3& at = pieces_[crumb].center;
        std::uint32_t nearest = 0;
        std::pair<double, double> least{infinity, infinity};
        for (std::uint32_t i = 0; i < pieces_.size(); ++i) {
            if (hosts_[i] != i || is_crumb(i)) continue;
            const std::pair distance{distance_squared(boxes_[i], at), length_squared(pieces_[i].center - at)};
            if (distance < least) nearest = i;
            least = std::min(least, distance);
        }
        return nearest;
    }

    void mount(std::uint32_t piece, std::uint32_t host, Tie tie) {
        Piece& rider = pieces_[piece];
        Piece& bearer = pieces_[host];
        if (densities_[host] == 0) densities_[host] = bearer.mass / bearer.volume;
        carried_[piece] = tie == Tie::clear;
        if (carried_[piece]) {
            carry(bearer, std::move(rider.mesh), rider.center);
            carry(bearer, std::move(rider.detail), rider.center);
        } else {
            fuse(bearer, rider, tolerance_);
            if (!is_crumb(piece)) bearer.hulls.clear();
        }
        carried_volumes_[host] += carried_[piece] ? rider.volume : carried_volumes_[piece];
        bearer.volume += rider.volume;
        links_[host].insert(links_[host].end(), links_[piece].begin(), links_[piece].end());
        hosts_[piece] = host;
        --count_;
    }

    std::vector<Piece>& pieces_;
    std::span<const PieceOrigin> lineages_;
    std::size_t most_;
    std::size_t count_;
    double total_ = 0;
    float tolerance_ = 0;

    // For each piece.
    std::vector<Aabb> boxes_;
    std::vector<std::vector<PieceLink>> links_;
    std::vector<std::uint32_t> hosts_;
    std::vector<bool> carried_;  ///< As its host's detail.
    std::vector<double> carried_volumes_;
    std::vector<double> densities_;  ///< Zero unless it bears a rider.
};

}  // namespace

void merge_crumbs(Fragments& fragments, std::vector<PieceOrigin>& piece_origins, const std::vector<Bond>& near,
                  std::size_t asked) {
    CrumbMerger riders(fragments, piece_origins, asked);
    bool any_ride = false;
    for (std::uint32_t i = 0; i < piece_origins.size(); ++i) any_ride = any_ride || riders.should_ride(i);
    if (!any_ride && near.empty()) return;
    if (any_ride) riders.link(fragments.bonds, near);
    fragments.bonds.insert(fragments.bonds.end(), near.begin(), near.end());
    if (any_ride) {
        riders.ride();
        const std::vector<std::uint32_t> numbers = riders.finish();
        for (Bond& bond : fragments.bonds) {
            bond.a = numbers[bond.a];
            bond.b = numbers[bond.b];
        }
        for (std::uint32_t i = 0; i < numbers.size(); ++i) {
            if (riders.host_of(i) == i) piece_origins[numbers[i]] = piece_origins[i];
        }
        piece_origins.resize(fragments.pieces.size());
    }
    settle_bonds(fragments.bonds);
}

}  // namespace sunder
