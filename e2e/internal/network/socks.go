package network

import (
	"encoding/binary"
	"fmt"
	"io"
	"net"
	"strconv"
)

// The part of RFC 1928 that Go's HTTP client speaks.
const (
	socksVersion      = 5
	noAuthentication  = 0
	addressIPv4       = 1
	addressName       = 3
	addressIPv6       = 4
	succeeded         = 0
	connectionRefused = 5
)

// readSOCKSRequest greets a client and returns the host:port that it asks for.
func readSOCKSRequest(conn io.ReadWriter) (string, error) {
	var err error
	read := func(count int) []byte {
		buffer := make([]byte, count)
		if err == nil {
			_, err = io.ReadFull(conn, buffer)
		}
		return buffer
	}

	methodCount := read(2)[1]
	read(int(methodCount))
	if err == nil {
		_, err = conn.Write([]byte{socksVersion, noAuthentication})
	}

	var host string
	switch addressType := read(4)[3]; addressType {
	case addressIPv4:
		host = net.IP(read(net.IPv4len)).String()
	case addressIPv6:
		host = net.IP(read(net.IPv6len)).String()
	case addressName:
		host = string(read(int(read(1)[0])))
	default:
		return "", fmt.Errorf("unknown address type %d", addressType)
	}
	port := binary.BigEndian.Uint16(read(2))
	return net.JoinHostPort(host, strconv.Itoa(int(port))), err
}

func writeSOCKSReply(conn io.Writer, reachable bool) error {
	status := byte(connectionRefused)
	if reachable {
		status = succeeded
	}
	_, err := conn.Write([]byte{socksVersion, status, 0, addressIPv4, 0, 0, 0, 0, 0, 0})
	return err
}
