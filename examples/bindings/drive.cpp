// Drives a vehicle from C++, with owners that free what they hold and failures as exceptions.
//
//   c++ -std=c++17 drive.cpp -o drive $(pkg-config --cflags --libs rigsim)
#include <rigsim/rigsim.h>

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <vector>

namespace {

constexpr int SECONDS = 5;
constexpr int FRAMES_PER_SECOND = 50;

struct Release {
    void operator()(rigsim_desc *desc) const {
        rigsim_desc_destroy(desc);
    }
    void operator()(rigsim_rig *rig) const {
        rigsim_rig_release(rig);
    }
    void operator()(rigsim_world *world) const {
        rigsim_world_destroy(world);
    }
};

template <typename T> using Owner = std::unique_ptr<T, Release>;

struct Vector3 {
    float x, y, z;
};

void check(rigsim_status status) {
    if (status != RIGSIM_OK)
        throw std::runtime_error(rigsim_status_text(status));
}

Owner<rigsim_rig> load_rig(const char *path) {
    rigsim_desc *loaded = nullptr;
    check(rigsim_load_file(path, nullptr, &loaded, nullptr));
    const Owner<rigsim_desc> desc(loaded);
    rigsim_rig *rig = nullptr;
    check(rigsim_rig_create(desc.get(), nullptr, &rig, nullptr));
    return Owner<rigsim_rig>(rig);
}

Owner<rigsim_world> create_world() {
    rigsim_world *world = nullptr;
    check(rigsim_world_create(nullptr, &world));
    return Owner<rigsim_world>(world);
}

void drive(const char *path) {
    const auto rig = load_rig(path);
    const auto world = create_world();
    rigsim_actor truck = 0;
    check(rigsim_actor_spawn(world.get(), rig.get(), nullptr, &truck));
    check(rigsim_actor_set(world.get(), truck, RIGSIM_CONTROL_ENGINE, 0, 1));
    check(rigsim_actor_set(world.get(), truck, RIGSIM_CONTROL_THROTTLE, 0, 1));

    rigsim_rig_info info;
    check(rigsim_rig_get_info(rig.get(), &info, sizeof info));
    std::vector<Vector3> nodes(info.node_count);
    for (int frame = 0; frame < SECONDS * FRAMES_PER_SECOND; frame++) {
        check(rigsim_world_advance(world.get(), 1.0 / FRAMES_PER_SECOND));
        check(rigsim_actor_read_positions(world.get(), truck, nullptr, nodes.data(), sizeof(Vector3),
                                          info.node_count));
    }

    double speed = 0, sum = 0;
    check(rigsim_actor_get(world.get(), truck, RIGSIM_SIGNAL_SPEED, 0, &speed));
    for (const Vector3 &node : nodes)
        sum += node.x;
    std::printf("%zu nodes around x = %.3f m, at %.3f m/s\n", nodes.size(), sum / info.node_count, speed);
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 2) {
        std::fprintf(stderr, "usage: drive FILE\n");
        return 2;
    }
    try {
        drive(argv[1]);
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s: %s\n", argv[1], error.what());
        return 1;
    }
    return 0;
}
