// A truck and another engine's rigid bodies, each pushing the other: it knocks a carton aside, and shoves a
// crate along the road until that meets a block which is too heavy to move.
//
// Bullet owns the bodies, and each has a collider of the same mass that stands in for it in rigsim. At every
// frame the collider takes the body's pose and motion, and the body takes the impulse that the collider got.
#include <btBulletDynamicsCommon.h>
#include <rigsim/rigsim.h>

#include <cstdio>
#include <cstdlib>
#include <initializer_list>

namespace {

const int FRAMES_PER_SECOND = 60;
const double GRAVITY = 9.81; // m/s^2

void require(rigsim_status status) {
    if (status != RIGSIM_OK) {
        std::fprintf(stderr, "push: %s\n", rigsim_status_text(status));
        std::exit(EXIT_FAILURE);
    }
}

btVector3 to_bullet(const double v[3]) {
    return btVector3(btScalar(v[0]), btScalar(v[1]), btScalar(v[2]));
}

btRigidBody::btRigidBodyConstructionInfo describe(btCollisionShape &shape, btScalar mass,
                                                  const btVector3 &at) {
    btVector3 inertia;
    shape.calculateLocalInertia(mass, inertia);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape, inertia);
    info.m_startWorldTransform.setOrigin(at);
    info.m_friction = btScalar(0.7);
    return info;
}

// A box that stands on the ground at x and z, in both worlds.
struct Box {
    btBoxShape shape;
    btRigidBody body;
    rigsim_collider collider = 0;
    btVector3 shift{0, 0, 0}; // m
    btScalar top_speed = 0;   // m/s

    Box(rigsim_world *world, const btVector3 &half_extents, btScalar mass, btScalar x, btScalar z)
        : shape(half_extents), body(describe(shape, mass, btVector3(x, half_extents.y(), z))) {
        body.setActivationState(DISABLE_DEACTIVATION);
        rigsim_collider_options options;
        rigsim_collider_options_init(&options, sizeof options);
        options.shape = RIGSIM_SHAPE_BOX;
        options.mass = mass;
        for (int axis = 0; axis < 3; axis++) {
            options.half_extents[axis] = half_extents[axis];
            options.inertia[axis] = body.getLocalInertia()[axis];
        }
        require(rigsim_collider_add(world, &options, &collider));
    }

    void send_motion(rigsim_world *world) const {
        const btVector3 &p = body.getCenterOfMassPosition();
        const btVector3 &v = body.getLinearVelocity(), &w = body.getAngularVelocity();
        const btQuaternion q = body.getOrientation();
        const double position[3] = {p.x(), p.y(), p.z()}, rotation[4] = {q.x(), q.y(), q.z(), q.w()};
        const double velocity[3] = {v.x(), v.y(), v.z()}, spin[3] = {w.x(), w.y(), w.z()};
        require(rigsim_collider_move(world, collider, position, rotation, velocity, spin));
    }

    void take_impulse(rigsim_world *world) {
        double impulse[3], angular_impulse[3];
        require(rigsim_collider_take_impulse(world, collider, impulse, angular_impulse));
        body.applyCentralImpulse(to_bullet(impulse));
        body.applyTorqueImpulse(to_bullet(angular_impulse));
        top_speed = btMax(top_speed, body.getLinearVelocity().length());
    }

    // Bullet will move it at its new speed for the whole frame, though the blow came partway through.
    void find_shift(const rigsim_world *world, btScalar seconds) {
        rigsim_collider_options struck;
        require(rigsim_collider_get(world, collider, &struck, sizeof struck));
        shift = to_bullet(struck.position) - body.getCenterOfMassPosition() -
                to_bullet(struck.velocity) * seconds;
    }
};

// Bullet's side: a floor and three boxes.
struct Yard {
    btStaticPlaneShape plane{btVector3(0, 1, 0), 0};
    btRigidBody floor{describe(plane, 0, btVector3(0, 0, 0))};
    Box carton, crate, block;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld bodies{&dispatcher, &broadphase, &solver, &configuration};

    explicit Yard(rigsim_world *world)
        : carton(world, btVector3(0.5, 0.5, 0.5), 5, -2, 1.5),
          crate(world, btVector3(1, 0.75, 1), 1000, -6, 0), block(world, btVector3(2, 1, 3), 60000, -16, 0) {
        bodies.setGravity(btVector3(0, btScalar(-GRAVITY), 0));
        bodies.addRigidBody(&floor);
        for (Box *box : {&carton, &crate, &block})
            bodies.addRigidBody(&box->body);
    }

    void play_frame(rigsim_world *world, double seconds) {
        for (const Box *box : {&carton, &crate, &block})
            box->send_motion(world);
        require(rigsim_world_advance(world, seconds));
        for (Box *box : {&carton, &crate, &block}) {
            box->take_impulse(world);
            box->find_shift(world, btScalar(seconds));
        }
        bodies.stepSimulation(btScalar(seconds), 0);
        for (Box *box : {&carton, &crate, &block})
            box->body.translate(box->shift);
    }
};

rigsim_actor spawn_truck(rigsim_world *world, const char *path) {
    rigsim_desc *desc;
    rigsim_rig *rig;
    rigsim_actor truck;
    require(rigsim_load_file(path, nullptr, &desc, nullptr));
    require(rigsim_rig_create(desc, nullptr, &rig, nullptr));
    require(rigsim_actor_spawn(world, rig, nullptr, &truck));
    rigsim_desc_destroy(desc);
    rigsim_rig_release(rig);
    require(rigsim_actor_set(world, truck, RIGSIM_CONTROL_ENGINE, 0, 1));
    require(rigsim_actor_set(world, truck, RIGSIM_CONTROL_THROTTLE, 0, 0.4));
    return truck;
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 2) {
        std::fprintf(stderr, "usage: push FILE, such as examples/rigs/hauler.truck\n");
        return 2;
    }
    rigsim_world *world;
    require(rigsim_world_create(nullptr, &world));
    rigsim_actor truck = spawn_truck(world, argv[1]);
    Yard yard(world);

    std::puts("t,truck_x,truck_speed,crate_x,block_x,carton_top_speed");
    for (int second = 1; second <= 10; second++) {
        for (int frame = 0; frame < FRAMES_PER_SECOND; frame++)
            yard.play_frame(world, 1.0 / FRAMES_PER_SECOND);
        rigsim_actor_state state;
        require(rigsim_actor_get_state(world, truck, &state, sizeof state));
        std::printf("%d,%.2f,%.2f,%.2f,%.2f,%.2f\n", second, state.origin[0],
                    to_bullet(state.velocity).length(), yard.crate.body.getCenterOfMassPosition().x(),
                    yard.block.body.getCenterOfMassPosition().x(), yard.carton.top_speed);
    }
    rigsim_world_destroy(world);
    return 0;
}
