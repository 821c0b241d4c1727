package dev.ninegrid.map.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.map.model.BadMapException;
import dev.ninegrid.map.model.LimitCounter;
import dev.ninegrid.map.model.MapLimits;
import dev.ninegrid.map.model.MapText;
import java.io.StringWriter;
import java.util.HexFormat;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes XML, and refuses a document that has more values or larger numbers than a map's reader takes. */
final class XmlOutput {
    private final String place;
    private final StringWriter text = new StringWriter();
    private final XMLStreamWriter xml;
    private final LimitCounter values = new LimitCounter(
            MapLimits.VALUES, "elements and values outside its tile data", "Split it into several maps.");

    private interface WriteStep {
        void write() throws XMLStreamException;
    }

    /** @param place names the document in errors */
    XmlOutput(String place) {
        this.place = place;
        try {
            xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
        } catch (XMLStreamException e) {
            throw new IllegalStateException("The JDK cannot write XML.", e);
        }
    }

    XmlOutput start(String element) {
        values.add(1, place);
        return write(() -> xml.writeStartElement(element));
    }

    /** Starts an element that has only attributes, and needs no {@link #end}. */
    XmlOutput empty(String element) {
        values.add(1, place);
        return write(() -> xml.writeEmptyElement(element));
    }

    XmlOutput end() {
        return write(xml::writeEndElement);
    }

    XmlOutput text(String content) {
        return write(() -> xml.writeCharacters(content));
    }

    XmlOutput set(String attribute, String value) {
        values.add(1, place);
        return write(() -> xml.writeAttribute(attribute, value));
    }

    XmlOutput set(String attribute, double value) {
        return set(attribute, number(value));
    }

    XmlOutput setUnlessDefault(String attribute, double value, double byDefault) {
        return value == byDefault ? this : set(attribute, value);
    }

    XmlOutput setColourUnlessDefault(String attribute, int argb, int byDefault) {
        return argb == byDefault ? this : set(attribute, "#" + HexFormat.of().toHexDigits(argb));
    }

    /** Formats a number so that it parses back to exactly the same value. */
    String number(double value) {
        if (Math.abs(value) > MapLimits.FARTHEST_PIXEL) {
            throw new BadMapException(
                    place,
                    "a layer or a wall lies more than " + MapText.count(MapLimits.FARTHEST_PIXEL)
                            + " pixels from the origin, which is the limit. Move it nearer, or use smaller tiles.");
        }
        return value == Math.rint(value) ? Long.toString((long) value) : Double.toString(value);
    }

    byte[] finish() {
        write(xml::flush);
        return text.toString().getBytes(UTF_8);
    }

    private XmlOutput write(WriteStep step) {
        try {
            step.write();
            return this;
        } catch (XMLStreamException e) {
            throw new IllegalStateException("The map's XML is not well formed.", e);
        }
    }
}
