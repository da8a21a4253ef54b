package dev.furrow.lab;

import com.google.flatbuffers.FlatBufferBuilder;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.arrow.flatbuf.Bool;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;
import org.apache.arrow.flatbuf.Utf8;

/** The metadata of an Arrow file. FlatBuffers are built backwards, so lists go last item first. */
final class ArrowMessages {
  private static final int NONE = 0;

  /** Where a batch is in its file. */
  record Block(long start, int metadataLength, long bodyLength) {}

  private ArrowMessages() {}

  static byte[] schema(List<Field> fields) {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    return message(builder, MessageHeader.Schema, schema(builder, fields), 0);
  }

  static byte[] batch(Batch batch, List<ByteBuffer> buffers) {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    RecordBatch.startNodesVector(builder, batch.columns.length);
    for (Cells column : List.of(batch.columns).reversed()) {
      FieldNode.createFieldNode(builder, batch.size, column.absent.cardinality());
    }
    int nodes = builder.endVector();
    long length = buffers.stream().mapToLong(each -> ArrowSink.padded(each.remaining())).sum();
    RecordBatch.startBuffersVector(builder, buffers.size());
    long start = length;
    for (ByteBuffer buffer : buffers.reversed()) {
      start -= ArrowSink.padded(buffer.remaining());
      Buffer.createBuffer(builder, start, buffer.remaining());
    }
    int header =
        RecordBatch.createRecordBatch(builder, batch.size, nodes, builder.endVector(), NONE, NONE);
    return message(builder, MessageHeader.RecordBatch, header, length);
  }

  static byte[] footer(List<Field> fields, List<Block> blocks) {
    FlatBufferBuilder builder = new FlatBufferBuilder();
    int schema = schema(builder, fields);
    Footer.startDictionariesVector(builder, 0);
    int dictionaries = builder.endVector();
    Footer.startRecordBatchesVector(builder, blocks.size());
    for (Block block : blocks.reversed()) {
      org.apache.arrow.flatbuf.Block.createBlock(
          builder, block.start, block.metadataLength, block.bodyLength);
    }
    builder.finish(
        Footer.createFooter(
            builder, MetadataVersion.V5, schema, dictionaries, builder.endVector(), NONE));
    return builder.sizedByteArray();
  }

  private static byte[] message(FlatBufferBuilder builder, byte kind, int header, long bodyLength) {
    builder.finish(
        Message.createMessage(builder, MetadataVersion.V5, kind, header, bodyLength, NONE));
    return builder.sizedByteArray();
  }

  private static int schema(FlatBufferBuilder builder, List<Field> fields) {
    int[] each = fields.stream().mapToInt(field -> field(builder, field)).toArray();
    return Schema.createSchema(
        builder, Endianness.Little, Schema.createFieldsVector(builder, each), NONE, NONE);
  }

  private static int field(FlatBufferBuilder builder, Field field) {
    Kind kind = field.kind();
    byte tag;
    int type;
    if (kind.isWhole()) {
      tag = Type.Int;
      type = Int.createInt(builder, kind.width * Byte.SIZE, true);
    } else if (kind.isNumber()) {
      tag = Type.FloatingPoint;
      type =
          FloatingPoint.createFloatingPoint(
              builder, kind == Kind.FLOAT ? Precision.SINGLE : Precision.DOUBLE);
    } else if (kind == Kind.BOOLEAN) {
      tag = Type.Bool;
      Bool.startBool(builder);
      type = Bool.endBool(builder);
    } else {
      tag = Type.Utf8;
      Utf8.startUtf8(builder);
      type = Utf8.endUtf8(builder);
    }
    int name = builder.createString(field.name());
    int children = org.apache.arrow.flatbuf.Field.createChildrenVector(builder, new int[0]);
    return org.apache.arrow.flatbuf.Field.createField(
        builder, name, true, tag, type, NONE, children, NONE);
  }
}
