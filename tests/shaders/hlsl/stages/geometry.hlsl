//@ options: stage=geom
//@ variant strip: entry=Strip
//@ variant streams: entry=Streams
struct Vertex { float4 position : SV_Position; uint layer : SV_RenderTargetArrayIndex; };
struct Note { float size : SIZE; };

void emit(inout TriangleStream<Vertex> stream, float4 position, uint layer) {
    Vertex vertex = { position, layer };
    stream.Append(vertex);
}

//@[strip] has: InputLines && OutputTriangleStrip && OutputVertices 3 && Invocations 2 && BuiltIn Layer
//@[strip] has: OpStore %gl_Layer ... OpEmitVertex
//@[strip] has: OpEndPrimitive
[maxvertexcount(3), instance(2)]
void Strip(line float4 ends[2] : SV_Position, uint copy : SV_GSInstanceID, inout TriangleStream<Vertex> stream) {
    for (int i = 0; i < 3; i++) emit(stream, ends[i % 2], copy);
    stream.RestartStrip();
}

//@[streams] has: Stream 1 && OpEmitStreamVertex %uint_1
[maxvertexcount(1)]
void Streams(point Note notes[1], inout PointStream<Vertex> vertices, inout PointStream<Note> copies) {
    copies.Append(notes[0]);
}
