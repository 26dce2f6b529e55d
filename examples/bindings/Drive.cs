// Drives a vehicle from C#, as a Unity script would: through DllImport, with no unsafe code and no garbage
// in a frame.
//
//   mcs Drive.cs && mono Drive.exe FILE
//
// The runtime looks for libsim.so, libsim.dylib or sim.dll. On Windows, copy the built DLL to that name.
using System;
using System.Runtime.InteropServices;
using System.Text;

// The same layout as UnityEngine.Vector3, so Mesh.SetVertices can take such an array as it is.
[StructLayout(LayoutKind.Sequential)]
struct Vector3 {
    public float x, y, z;
}

// These numbers and signatures are part of the ABI, and never change.
static class Rigsim {
    public const uint RIGSIM_TABLE_NODES = 0x01;
    public const uint RIGSIM_CONTROL_ENGINE = 0x00;
    public const uint RIGSIM_CONTROL_THROTTLE = 0x01;
    public const uint RIGSIM_SIGNAL_SPEED = 0x1000;

    const string Library = "sim";
    const CallingConvention C = CallingConvention.Cdecl;

    // Text comes back as a pointer, because the runtime would free a string.
    [DllImport(Library, CallingConvention = C)]
    static extern IntPtr rigsim_status_text(int status);
    [DllImport(Library, CallingConvention = C)]
    public static extern int rigsim_load_file(byte[] path, IntPtr options, out IntPtr desc, IntPtr report);
    [DllImport(Library, CallingConvention = C)]
    public static extern uint rigsim_desc_count(IntPtr desc, uint table);
    [DllImport(Library, CallingConvention = C)]
    public static extern void rigsim_desc_destroy(IntPtr desc);
    [DllImport(Library, CallingConvention = C)]
    public static extern int rigsim_rig_create(IntPtr desc, IntPtr options, out IntPtr rig, IntPtr report);
    [DllImport(Library, CallingConvention = C)]
    public static extern void rigsim_rig_release(IntPtr rig);
    [DllImport(Library, CallingConvention = C)]
    public static extern int rigsim_world_create(IntPtr options, out IntPtr world);
    [DllImport(Library, CallingConvention = C)]
    public static extern int rigsim_world_advance(IntPtr world, double seconds);
    [DllImport(Library, CallingConvention = C)]
    public static extern void rigsim_world_destroy(IntPtr world);
    [DllImport(Library, CallingConvention = C)]
    public static extern int rigsim_actor_spawn(IntPtr world, IntPtr rig, IntPtr options, out ulong actor);
    [DllImport(Library, CallingConvention = C)]
    public static extern int rigsim_actor_set(IntPtr world, ulong actor, uint key, uint index, double value);
    [DllImport(Library, CallingConvention = C)]
    public static extern int rigsim_actor_get(IntPtr world, ulong actor, uint key, uint index, out double value);
    [DllImport(Library, CallingConvention = C)]
    public static extern int rigsim_actor_read_positions(IntPtr world, ulong actor, double[] transform,
                                                         [Out] Vector3[] positions, uint stride, uint capacity);

    // Paths are UTF-8, which a marshalled string is not on Windows.
    public static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");

    public static void Check(int status) {
        if (status != 0)
            throw new InvalidOperationException(Marshal.PtrToStringAnsi(rigsim_status_text(status)));
    }
}

// In a MonoBehaviour, the methods would be Start, Update and OnDestroy.
sealed class Truck : IDisposable {
    // Unity's axes are left-handed, so z is mirrored on the way out.
    static readonly double[] ToUnity = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0};

    IntPtr world;
    ulong actor;

    public Vector3[] Nodes { get; private set; }

    public double Speed {
        get {
            Rigsim.Check(Rigsim.rigsim_actor_get(world, actor, Rigsim.RIGSIM_SIGNAL_SPEED, 0, out double speed));
            return speed;
        }
    }

    public void Start(string path) {
        IntPtr desc = IntPtr.Zero, rig = IntPtr.Zero;
        try {
            Rigsim.Check(Rigsim.rigsim_load_file(Rigsim.Utf8(path), IntPtr.Zero, out desc, IntPtr.Zero));
            Rigsim.Check(Rigsim.rigsim_rig_create(desc, IntPtr.Zero, out rig, IntPtr.Zero));
            Rigsim.Check(Rigsim.rigsim_world_create(IntPtr.Zero, out world));
            Rigsim.Check(Rigsim.rigsim_actor_spawn(world, rig, IntPtr.Zero, out actor));
            Nodes = new Vector3[Rigsim.rigsim_desc_count(desc, Rigsim.RIGSIM_TABLE_NODES)];
        } finally {
            // The actor holds its own reference to the rig.
            Rigsim.rigsim_rig_release(rig);
            Rigsim.rigsim_desc_destroy(desc);
        }
        Rigsim.Check(Rigsim.rigsim_actor_set(world, actor, Rigsim.RIGSIM_CONTROL_ENGINE, 0, 1));
    }

    public void Update(double seconds, double throttle) {
        Rigsim.Check(Rigsim.rigsim_actor_set(world, actor, Rigsim.RIGSIM_CONTROL_THROTTLE, 0, throttle));
        Rigsim.Check(Rigsim.rigsim_world_advance(world, seconds));
        Rigsim.Check(Rigsim.rigsim_actor_read_positions(world, actor, ToUnity, Nodes, 0, (uint)Nodes.Length));
    }

    public void Dispose() {
        Rigsim.rigsim_world_destroy(world);
        world = IntPtr.Zero;
    }
}

static class Drive {
    const int Seconds = 5;
    const int FramesPerSecond = 50;

    static void Run(string path) {
        using (var truck = new Truck()) {
            truck.Start(path);
            for (int frame = 0; frame < Seconds * FramesPerSecond; frame++)
                truck.Update(1.0 / FramesPerSecond, throttle: 1);

            double sum = 0;
            foreach (Vector3 node in truck.Nodes)
                sum += node.x;
            int count = truck.Nodes.Length;
            Console.WriteLine(
                FormattableString.Invariant($"{count} nodes around x = {sum / count:F3} m, at {truck.Speed:F3} m/s"));
        }
    }

    static int Main(string[] arguments) {
        if (arguments.Length != 1) {
            Console.Error.WriteLine("usage: Drive FILE");
            return 2;
        }
        try {
            Run(arguments[0]);
        } catch (InvalidOperationException error) {
            Console.Error.WriteLine($"{arguments[0]}: {error.Message}");
            return 1;
        }
        return 0;
    }
}
