package dev.ninegrid.map.write;

import dev.ninegrid.map.model.CustomProperties;
import dev.ninegrid.map.model.MapObject;
import dev.ninegrid.map.model.StyledText;
import java.awt.geom.Point2D;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Writes objects and properties, which layers and tilesets both hold. */
final class ObjectWriter {
    private ObjectWriter() {}

    /** The gid includes the flip flags, and is 0 for an object that is not a tile. */
    static void write(XmlOutput xml, MapObject object, int gid) {
        xml.start("object");
        if (gid != 0) {
            xml.set("gid", Integer.toUnsignedString(gid));
        }
        xml.setUnlessDefault("x", object.x(), 0)
                .setUnlessDefault("y", object.y(), 0)
                .setUnlessDefault("width", object.width(), 0)
                .setUnlessDefault("height", object.height(), 0)
                .setUnlessDefault("rotation", object.rotationDegrees(), 0)
                .setUnlessDefault("opacity", object.opacity(), 1)
                .setUnlessDefault("visible", object.visible() ? 1 : 0, 1);
        writeProperties(xml, object.properties());
        StyledText text = object.text();
        if (text != null) {
            writeText(xml, text);
        } else if (object.shapeType() != MapObject.ShapeType.RECTANGLE) {
            xml.empty(object.shapeType().name().toLowerCase(Locale.ROOT));
            if (!object.points().isEmpty()) {
                var points = new StringJoiner(" ");
                for (Point2D point : object.points()) {
                    points.add(xml.number(point.getX()) + "," + xml.number(point.getY()));
                }
                xml.set("points", points.toString());
            }
        }
        xml.end();
    }

    private static void writeText(XmlOutput xml, StyledText text) {
        xml.start("text")
                .set("fontfamily", text.family())
                .set("pixelsize", text.pixelSize())
                .setColourUnlessDefault("color", text.colour(), 0xFF00_0000)
                .setUnlessDefault("wrap", text.wraps() ? 1 : 0, 0)
                .setUnlessDefault("bold", text.bold() ? 1 : 0, 0)
                .setUnlessDefault("italic", text.italic() ? 1 : 0, 0)
                .setUnlessDefault("underline", text.underline() ? 1 : 0, 0)
                .setUnlessDefault("strikeout", text.strikeout() ? 1 : 0, 0)
                .setUnlessDefault("kerning", text.kerning() ? 1 : 0, 1)
                .set("halign", text.horizontal().name().toLowerCase(Locale.ROOT))
                .set("valign", text.vertical().name().toLowerCase(Locale.ROOT))
                .text(text.content())
                .end();
    }

    static void writeProperties(XmlOutput xml, CustomProperties properties) {
        if (!properties.own().isEmpty()) {
            xml.start("properties");
            for (CustomProperties.Property value : new TreeMap<>(properties.own()).values()) {
                xml.empty("property").set("name", value.name()).set("value", value.text());
            }
            xml.end();
        }
    }
}
