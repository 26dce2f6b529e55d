// rigsim-peer: one lattice falling freely, stepped in turn by rigsim and by Bullet's soft body.
//
// Bullet's model is simpler. Its links correct positions, once a step here, and have no damping, yielding or
// breaking.
#include "lattice.h"

#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>
#include <btBulletDynamicsCommon.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>

namespace {

constexpr int ROUNDS = 100;
constexpr btScalar STEP_SECONDS = btScalar(1) / RIGSIM_STEPS_PER_SECOND;

template <typename Tick> double step_seconds(Tick tick) {
    auto start = std::chrono::steady_clock::now();
    tick();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() /
           RIGSIM_STEPS_PER_TICK;
}

btSoftBody *soft_body_of(const rigsim_desc *desc, btSoftBodyWorldInfo &info) {
    std::vector<btVector3> positions;
    std::vector<btScalar> masses;
    rigsim_node node;
    rigsim_beam beam;
    for (uint32_t i = 0; rigsim_desc_get(desc, RIGSIM_TABLE_NODES, i, &node, sizeof node) == RIGSIM_OK; i++) {
        positions.emplace_back(node.position[0], node.position[1], node.position[2]);
        masses.push_back(node.mass);
    }
    auto *body = new btSoftBody(&info, int(positions.size()), positions.data(), masses.data());
    for (uint32_t i = 0; rigsim_desc_get(desc, RIGSIM_TABLE_BEAMS, i, &beam, sizeof beam) == RIGSIM_OK; i++)
        body->appendLink(int(beam.a), int(beam.b));
    body->m_cfg.piterations = 1;
    body->randomizeConstraints(); // as its own demos do; links that share a node then seldom follow each
                                  // other
    return body;
}

bool compare(uint32_t size) {
    rigsim_desc *desc = make_lattice(size);
    rigsim_rig *rig = nullptr;
    rigsim_world *ours = nullptr;
    rigsim_world_options options;
    rigsim_actor actor;
    rigsim_world_options_init(&options, sizeof options);
    options.flags = RIGSIM_WORLD_NO_GROUND | RIGSIM_WORLD_NO_SLEEP;
    bool ready = !rigsim_rig_create(desc, nullptr, &rig, nullptr) && !rigsim_world_create(&options, &ours) &&
                 !rigsim_actor_spawn(ours, rig, nullptr, &actor);

    btSoftBodyRigidBodyCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btSoftRigidDynamicsWorld theirs(&dispatcher, &broadphase, &solver, &configuration);
    btSoftBody *body = soft_body_of(desc, theirs.getWorldInfo());
    theirs.addSoftBody(body);

    double our_best = 1e9, their_best = 1e9, beams = rigsim_desc_count(desc, RIGSIM_TABLE_BEAMS);
    for (int round = 0; ready && round < ROUNDS; round++) {
        our_best = std::min(our_best, step_seconds([&] { rigsim_world_step(ours, RIGSIM_STEPS_PER_TICK); }));
        their_best = std::min(their_best, step_seconds([&] {
                                  for (int step = 0; step < RIGSIM_STEPS_PER_TICK; step++)
                                      theirs.stepSimulation(STEP_SECONDS, 0);
                              }));
    }
    if (ready)
        std::printf("%8.0f %15.2f %15.2f %7.1f\n", beams, 1e9 * our_best / beams, 1e9 * their_best / beams,
                    their_best / our_best);

    theirs.removeSoftBody(body);
    delete body;
    rigsim_world_destroy(ours);
    rigsim_rig_release(rig);
    rigsim_desc_destroy(desc);
    return ready;
}

} // namespace

int main() {
    std::printf("%8s %15s %15s %7s\n", "beams", "rigsim ns/beam", "Bullet ns/beam", "ratio");
    return compare(1000) && compare(10000) ? 0 : 1;
}
