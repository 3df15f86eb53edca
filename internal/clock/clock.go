// Package clock lets tests stand in for the passing of time.
package clock

import "time"

// Clock tells the time and waits.
type Clock interface {
	Now() time.Time
	Sleep(time.Duration)
}

// System is the machine's Clock.
type System struct{}

// Now implements Clock.
func (System) Now() time.Time { return time.Now() }

// Sleep implements Clock.
func (System) Sleep(d time.Duration) { time.Sleep(d) }

// Manual is a Clock whose time passes only by Sleep, and at once.
type Manual struct {
	Time   time.Time
	Sleeps []time.Duration
}

// Now implements Clock.
func (m *Manual) Now() time.Time { return m.Time }

// Sleep implements Clock.
func (m *Manual) Sleep(d time.Duration) { m.Time, m.Sleeps = m.Time.Add(d), append(m.Sleeps, d) }
