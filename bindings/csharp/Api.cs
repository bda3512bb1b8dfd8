using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Sunder
{
    /// <summary>The C functions as they are. Every parameter is blittable.</summary>
    public static partial class Native
    {
        private const string Library = "sunder_c";
    }

    /// <summary>
    /// The same functions, with spans and nullables for pointers. A failure throws a SunderException. One that fills a
    /// span returns how many items there are, which may be more than fitted; its twin returns a new array of them all.
    /// </summary>
    public static unsafe partial class Api
    {
        public static void Check(SunderStatus status)
        {
            if (status != SunderStatus.Ok) throw new SunderException(status, Text(Native.sunder_last_error()));
        }

        /// <summary>Reads a name or message from a struct. Null gives null.</summary>
        public static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text);

        /// <summary>Bytes to pin for a name in a struct. Null gives null.</summary>
        public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        public static SunderConventions ConventionsNamed(string name)
        {
            SunderConventions conventions = SunderConventions.Default;
            ConventionsNamed(name, ref conventions);
            return conventions;
        }

        private static void CheckList(SunderStatus status)
        {
            if (status != SunderStatus.Incomplete) Check(status);
        }
    }

    public sealed class SunderException : Exception
    {
        public SunderException(SunderStatus status, string message) : base(message) => Status = status;

        public SunderStatus Status { get; }
    }

    /// <summary>A bool that is blittable.</summary>
    public struct SunderFlag
    {
        private uint bits;

        public static implicit operator bool(SunderFlag flag) => flag.bits != 0;
        public static implicit operator SunderFlag(bool value) => new SunderFlag { bits = value ? 1U : 0U };
    }
}
